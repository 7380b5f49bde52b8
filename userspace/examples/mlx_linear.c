// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Reproduces the initial parameters of an MLX layer, bit for bit. In Python:
 *
 *	mx.random.seed(42)
 *	layer = nn.Linear(5, 3)
 *
 * This prints layer.weight, one row per line, and then layer.bias.
 *
 *	cc mlx_linear.c -o mlx_linear $(pkg-config --cflags --libs keyrand) -lm
 *	./mlx_linear
 */
#include <err.h>
#include <math.h>
#include <stdio.h>

#include <keyrand.h>

#define INPUT_COUNT 5
#define OUTPUT_COUNT 3

static void init_parameters(float *parameters, size_t n)
{
	float scale = sqrt(1.0 / INPUT_COUNT);

	/*
	 * As in MLX, a NULL key consumes the next key of the thread's sequence.
	 */
	if (keyrand_mlx_uniform(NULL, parameters, n, KEYRAND_MLX_F32, -scale,
				scale))
		errx(1, "%s", keyrand_error());
}

static void print_row(const float *row, int n)
{
	for (int i = 0; i < n; i++)
		printf("%.9g%c", row[i], i < n - 1 ? ' ' : '\n');
}

int main(void)
{
	float weight[OUTPUT_COUNT * INPUT_COUNT], bias[OUTPUT_COUNT];

	keyrand_mlx_seed(42);
	init_parameters(weight, OUTPUT_COUNT * INPUT_COUNT);
	init_parameters(bias, OUTPUT_COUNT);

	for (int i = 0; i < OUTPUT_COUNT; i++)
		print_row(weight + i * INPUT_COUNT, INPUT_COUNT);
	print_row(bias, OUTPUT_COUNT);
	return 0;
}
