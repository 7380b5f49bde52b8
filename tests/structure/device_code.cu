// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A CUDA kernel that uses every block function and every sample formula. */
#include <keyrand/detail/philox.h>
#include <keyrand/detail/threefry.h>
#include <keyrand/detail/transforms.h>

struct test_case {
	__u64 key[4], counter[4];
	__u32 key32[2], counter32[4];
	kr_uniform_f32_params uniform_f32;
	kr_uniform_f64_params uniform_f64;
	double mean, stddev, rate, p;
	float mean_f32, stddev_f32, rate_f32;
};

struct test_result {
	__u32 philox4x32[4], threefry2x32[2];
	__u64 philox4x64[4], threefry4x64[4];
	float f32[5];
	double f64[6];
	bool bernoulli[4];
};

KR_INLINE void compute_result(const test_case &in, test_result &out)
{
	const __u32 word32 = in.counter32[0];
	const __u64 word = in.counter[0];

	kr_philox4x32(in.key32, in.counter32, out.philox4x32);
	kr_threefry2x32(in.key32, in.counter32, out.threefry2x32);
	kr_philox4x64(in.key, in.counter, out.philox4x64);
	kr_threefry4x64(in.key, in.counter, out.threefry4x64);

	out.f32[0] = kr_to_unit_f32(word32);
	out.f32[1] = kr_to_uniform_f32(word32, &in.uniform_f32);
	out.f32[2] = kr_apply_affine_f32(kr_to_normal_f32(word32), in.mean_f32,
					 in.stddev_f32);
	out.f32[3] = kr_divide_f32(kr_to_exponential_f32(word32), in.rate_f32);
	out.f32[4] =
		kr_exponential_to_gumbel_f32(kr_to_exponential_f32(word32));

	out.f64[0] = kr_to_unit_f64(word);
	out.f64[1] = kr_to_uniform_f64(word, &in.uniform_f64);
	out.f64[2] = kr_apply_affine_f64(kr_to_normal_f64(word, in.counter[1]),
					 in.mean, in.stddev);
	out.f64[3] = kr_divide_f64(kr_to_exponential_f64(word), in.rate);
	out.f64[4] = kr_exponential_to_gumbel_f64(kr_to_exponential_f64(word));
	out.f64[5] = kr_exp_f64(-kr_to_exponential_f64(word));

	out.bernoulli[0] = kr_to_bernoulli_f32(word32, in.p);
	out.bernoulli[1] = kr_to_bernoulli_each_f32(word32, in.p);
	out.bernoulli[2] = kr_to_bernoulli_f64(word, in.p);
	out.bernoulli[3] = kr_to_bernoulli_each_f64(word, in.p);
}

extern "C" __attribute__((global)) void
compute_results(const test_case *cases, test_result *results, int count)
{
	for (int i = 0; i < count; i++)
		compute_result(cases[i], results[i]);
}
