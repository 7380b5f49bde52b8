// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Selects the instruction set, from the CPU's features or by name. */
#include <stdio.h>
#include <stdlib.h>

#include "backend.h"
#include "error.h"
#include <core/stream.h>

#define ENVIRONMENT_VARIABLE "KEYRAND_BACKEND"

struct instruction_set {
	const struct kr_backend *generators;
	const struct kr_transforms *transforms;
	/* NULL if every CPU of the architecture supports it. */
	bool (*is_supported)(void);
};

#if defined(__x86_64__) || defined(__i386__)
#define IS_X86

/* These also check that the kernel saves the registers. */
static bool has_avx2(void)
{
	__builtin_cpu_init();
	return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

static bool has_avx512(void)
{
	return has_avx2() && __builtin_cpu_supports("avx512f") &&
	       __builtin_cpu_supports("avx512dq") &&
	       __builtin_cpu_supports("avx512vl");
}
#endif

/* Fastest first. */
static const struct instruction_set instruction_sets[] = {
#if defined(IS_X86)
	{ &kr_avx512_backend, &kr_avx512_transforms, has_avx512 },
	{ &kr_avx2_backend, &kr_avx2_transforms, has_avx2 },
#elif defined(__AARCH64EL__)
	{ &kr_neon_backend, &kr_neon_transforms, NULL },
#endif
	{ &kr_scalar_backend, &kr_scalar_transforms, NULL },
};

const struct kr_transforms *kr_active_transforms = &kr_scalar_transforms;
bool kr_environment_is_invalid;
static char invalid_environment_value[32];

/* Returns the index-th instruction set that this CPU supports, or NULL. */
static const struct instruction_set *get_supported_set(size_t index)
{
	for (size_t i = 0; i < ARRAY_SIZE(instruction_sets); i++) {
		const struct instruction_set *set = &instruction_sets[i];

		if ((!set->is_supported || set->is_supported()) && !index--)
			return set;
	}
	return NULL;
}

const char *keyrand_backend_name(size_t index)
{
	const struct instruction_set *set = get_supported_set(index);

	return set ? set->generators->name : NULL;
}

static bool select_by_name(const char *name)
{
	const struct instruction_set *set;

	for (size_t i = 0; (set = get_supported_set(i)); i++) {
		if (!strcmp(name, set->generators->name)) {
			kr_set_backend(set->generators);
			WRITE_ONCE(kr_active_transforms, set->transforms);
			return true;
		}
	}
	return false;
}

static int report_unknown_name(const char *parameter, const char *name,
			       const char *function_name)
{
	char supported[64] = "";
	int len = 0;

	for (size_t i = 0; keyrand_backend_name(i); i++)
		len += snprintf(supported + len, sizeof(supported) - len,
				"%s%s", i ? ", " : "", keyrand_backend_name(i));
	return kr_report_invalid(
		function_name, "%s \"%.31s\" is not a backend of this CPU (%s)",
		parameter, name, supported);
}

int kr_report_invalid_environment(const char *function_name)
{
	return report_unknown_name(ENVIRONMENT_VARIABLE,
				   invalid_environment_value, function_name);
}

/*
 * The priority runs this before the constructors of a statically linked
 * program.
 */
[[gnu::constructor(101)]] static void select_initial_backend(void)
{
	const char *name = secure_getenv(ENVIRONMENT_VARIABLE);

	if (!name || !*name)
		name = keyrand_backend_name(0);
	kr_environment_is_invalid = !select_by_name(name);
	if (kr_environment_is_invalid)
		snprintf(invalid_environment_value,
			 sizeof(invalid_environment_value), "%s", name);
}

int keyrand_backend_select(const char *name)
{
	if (kr_environment_is_invalid)
		return kr_report_invalid_environment(__func__);
	if (!name)
		return kr_report_invalid(__func__, "name is NULL");
	if (!select_by_name(name))
		return report_unknown_name("name", name, __func__);
	return 0;
}

const char *keyrand_backend(void)
{
	if (kr_environment_is_invalid) {
		kr_report_invalid_environment(__func__);
		return NULL;
	}
	return kr_get_backend()->name;
}
