// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Backend selection, and the version of the library. */
#include "support.h"

TEST(backends_are_selected_by_name)
{
	size_t b;

	for (b = 0; select_backend(b); b++) {
		assert_string_equal(keyrand_backend(), keyrand_backend_name(b));
		assert_invalid(keyrand_backend_select, "avx9", "avx9");
		assert_string_equal(keyrand_backend(), keyrand_backend_name(b));
	}
	assert_string_equal(keyrand_backend_name(b - 1), "scalar");
}

TEST(version_matches_the_header)
{
	assert_string_equal(keyrand_version(), KEYRAND_VERSION);
}

int main(void)
{
	const struct CMUnitTest backend[] = {
		cmocka_unit_test(backends_are_selected_by_name),
		cmocka_unit_test(version_matches_the_header),
	};

	return cmocka_run_group_tests(backend, NULL, NULL);
}
