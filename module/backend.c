// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Selects the instruction set, from the CPU's features or the backend
 * parameter.
 */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/moduleparam.h>

#include "backend.h"
#include "compat.h"
#include "core/stream.h"

static char backend_name[sizeof_field(struct keyrand_info, backend)];
module_param_string(backend, backend_name, sizeof(backend_name), 0444);
MODULE_PARM_DESC(
	backend,
	"scalar, avx2, avx512 or neon (default: the best for this CPU)");

/* Activates the backend, unless the parameter names another one. */
static bool __init select_backend(const struct kr_backend *backend)
{
	if (backend_name[0] && strcmp(backend_name, backend->name))
		return false;
	strscpy(backend_name, backend->name, sizeof(backend_name));
	kr_set_backend(backend);
	return true;
}

#if defined(KR_X86_SIMD)

/*
 * CPUID can report a feature whose register state the kernel does not save.
 * User Mode Linux has no such masks, because its host saves the registers.
 */
#ifdef CONFIG_UML
#define has_xstate(...) true
#else
#define has_xstate(mask) cpu_has_xfeatures((mask) | XFEATURE_MASK_SSE, NULL)
#endif

static bool __init select_simd_backend(void)
{
	/* ZMM registers lower some CPUs' clock, which slows unrelated tasks. */
	const bool allow_zmm = backend_name[0] || !cpu_prefers_ymm();

	if (!boot_cpu_has(X86_FEATURE_AVX) || !boot_cpu_has(X86_FEATURE_AVX2) ||
	    !has_xstate(XFEATURE_MASK_YMM))
		return false;
	if (allow_zmm && boot_cpu_has(X86_FEATURE_AVX512F) &&
	    has_xstate(XFEATURE_MASK_AVX512) &&
	    select_backend(&kr_avx512_backend))
		return true;
	return select_backend(&kr_avx2_backend);
}

#elif defined(KR_ARM64_SIMD)

static bool __init select_simd_backend(void)
{
	return system_supports_fpsimd() && select_backend(&kr_neon_backend);
}

#else

static bool __init select_simd_backend(void)
{
	return false;
}

#endif

int __init kr_backend_init(void)
{
	if (select_simd_backend() || select_backend(&kr_scalar_backend))
		return 0;
	pr_err("backend \"%s\" is unknown, or this CPU cannot run it\n",
	       backend_name);
	return -EINVAL;
}
