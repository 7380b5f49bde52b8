/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The distributions whose parameters are not independent scalars. */
#ifndef KEYRAND_CLI_COMMANDS_SAMPLE_ADAPTERS_H
#define KEYRAND_CLI_COMMANDS_SAMPLE_ADAPTERS_H

#include "commands/sampler.h"

void init_permutation(struct sampler *sampler, const struct args *args);
int fill_permutation(const struct sampler *sampler, struct keyrand_rng *rng,
		     void *out, size_t n);

extern const struct parameter p_parameter, p_file_parameter;
void init_bernoulli_f32(struct sampler *sampler, const struct args *args);
void init_bernoulli_f64(struct sampler *sampler, const struct args *args);
int fill_bernoulli_f32(const struct sampler *sampler, struct keyrand_rng *rng,
		       void *out, size_t n);
int fill_bernoulli_f64(const struct sampler *sampler, struct keyrand_rng *rng,
		       void *out, size_t n);

extern const struct parameter weights_parameter, weights_file_parameter,
	logits_parameter, logits_file_parameter, temperature_parameter;
void init_categorical(struct sampler *sampler, const struct args *args);
int fill_categorical(const struct sampler *sampler, struct keyrand_rng *rng,
		     void *out, size_t n);

#endif /* KEYRAND_CLI_COMMANDS_SAMPLE_ADAPTERS_H */
