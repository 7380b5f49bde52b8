/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Defines the functions that measure.bind_function() calls. */
#ifndef BENCHMARK_H
#define BENCHMARK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define LINKAGE extern "C"
#else
#define LINKAGE
#endif

/*
 * Defines name(buffer, n, call_count). It evaluates the expression for each
 * call below call_count and each i below iteration_count. The expression may
 * use n, i, call and out, which is buffer as a pointer to type.
 */
#define LOOP_BENCHMARK(name, type, iteration_count, ...)                      \
	LINKAGE void name(void *buffer, size_t n, size_t call_count);         \
	LINKAGE void name(void *buffer, size_t n, size_t call_count)          \
	{                                                                     \
		__typeof__(type) *out = (__typeof__(out))buffer;              \
                                                                              \
		for (size_t call = 0; call < call_count; call++) {            \
			for (size_t i = 0; i < (iteration_count); i++)        \
				(void)(__VA_ARGS__);                          \
			__asm__ volatile("" : : "r"(out), "r"(n) : "memory"); \
		}                                                             \
	}

/* The expression generates all n values, or the one value out[i]. */
#define BENCHMARK(name, type, ...) LOOP_BENCHMARK(name, type, 1, __VA_ARGS__)
#define ELEMENTWISE_BENCHMARK(name, type, ...) \
	LOOP_BENCHMARK(name, type, n, out[i] = (__VA_ARGS__))

/* Removes the parentheses from a column of distributions.def. */
#define UNPACK(...) __VA_ARGS__

#endif /* BENCHMARK_H */
