// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Calls the exports from interrupts. The interrupted task is outside an FPU
 * section, in a bulk read, or holding a pattern in the vector registers. The
 * results must equal those of task context, and the state of the interrupted
 * task must be preserved.
 */
#include <linux/delay.h>
#include <linux/hrtimer.h>
#include <linux/workqueue.h>
#ifdef CONFIG_X86
#include <asm/apic.h>
#include <asm/nmi.h>
#endif

#include "fpu.h"
#include "support.h"

#define BULK_BYTES 65536
#define WORKLOAD_US 100
/* The limit on attempts to interrupt the task inside its workload. */
#define ATTEMPTS_MAX 2000

/* As interrupt_context_level() numbers them. */
enum context {
	TASK,
	SOFTIRQ,
	HARDIRQ,
	NMI
};

/* Static, because an NMI handler takes no argument. */
static struct fixture {
	enum context context;
	int cpu;
	const struct call *call;
	u32 generator;
	struct call_state expected, actual;
	/* The task sets these. */
	bool interrupt_pending, in_workload;
	/* The interrupt sets these. */
	enum context actual_context;
	bool interrupted_workload, interrupted_fpu_section;
	int err;
	struct hrtimer timer;
	u8 stream[BULK_BYTES], scratch[BULK_BYTES];
} fixture;

static void handle_interrupt(void)
{
	fixture.actual_context = interrupt_context_level();
	fixture.interrupted_workload = READ_ONCE(fixture.in_workload);
	if (fixture.actual_context == HARDIRQ &&
	    hardirq_interrupted_fpu_section())
		fixture.interrupted_fpu_section = true;
	init_call_state(&fixture.actual, fixture.generator);
	fixture.err = fixture.call->run(&fixture.actual);
	/* The task reads the results once it sees this. */
	smp_store_release(&fixture.interrupt_pending, false);
}

static enum hrtimer_restart handle_timer(struct hrtimer *timer)
{
	handle_interrupt();
	return HRTIMER_NORESTART;
}

#ifdef CONFIG_X86
static int handle_nmi(unsigned int type, struct pt_regs *regs)
{
	if (smp_processor_id() != fixture.cpu ||
	    !READ_ONCE(fixture.interrupt_pending))
		return NMI_DONE;
	handle_interrupt();
	return NMI_HANDLED;
}

static void send_nmi(struct work_struct *work)
{
	__apic_send_IPI_mask(cpumask_of(fixture.cpu), NMI_VECTOR);
}

static DECLARE_WORK(nmi_work, send_nmi);
#endif

static void schedule_interrupt(int attempt)
{
	enum hrtimer_mode mode = fixture.context == SOFTIRQ ?
					 HRTIMER_MODE_REL_PINNED_SOFT :
					 HRTIMER_MODE_REL_PINNED_HARD;

	WRITE_ONCE(fixture.interrupt_pending, true);
#ifdef CONFIG_X86
	if (fixture.context == NMI) {
		schedule_work_on(cpumask_any_but(cpu_online_mask, fixture.cpu),
				 &nmi_work);
		return;
	}
#endif
	hrtimer_setup(&fixture.timer, handle_timer, CLOCK_MONOTONIC, mode);
	/* A fixed delay could always miss the workload. */
	hrtimer_start(&fixture.timer,
		      (50 + attempt * 137 % 3000) * NSEC_PER_USEC, mode);
}

/* The task's workloads. Each returns whether its own result is correct. */

static bool delay_without_fpu(void)
{
	WRITE_ONCE(fixture.in_workload, true);
	udelay(WORKLOAD_US);
	WRITE_ONCE(fixture.in_workload, false);
	return true;
}

static bool read_in_bulk(void)
{
	struct keyrand_key key = get_test_key(KEYRAND_THREEFRY2X32);
	int err;

	WRITE_ONCE(fixture.in_workload, true);
	err = keyrand_key_read(&key, 0, fixture.scratch, BULK_BYTES);
	WRITE_ONCE(fixture.in_workload, false);
	return !err && !memcmp(fixture.scratch, fixture.stream, BULK_BYTES);
}

#ifdef FPU_BYTES
static bool delay_in_fpu_section(void)
{
	fpu_begin();
	load_fpu_registers(fixture.stream);
	WRITE_ONCE(fixture.in_workload, true);
	udelay(WORKLOAD_US);
	store_fpu_registers(fixture.scratch);
	/* Softirqs that the FPU section deferred run here. */
	fpu_end();
	WRITE_ONCE(fixture.in_workload, false);
	return !memcmp(fixture.scratch, fixture.stream, FPU_BYTES);
}
#endif

/* Repeats fixture.call from interrupts until one interrupts workload(). */
static void interrupt_workload(struct kunit *test, bool (*workload)(void))
{
	bool workload_passed = true;
	int attempt = 0;

	init_call_state(&fixture.expected, fixture.generator);
	ASSERT_ZERO(test, fixture.call->run(&fixture.expected));
	do {
		migrate_disable();
		fixture.cpu = smp_processor_id();
		schedule_interrupt(attempt);
		/* Pairs with the release in handle_interrupt(). */
		while (smp_load_acquire(&fixture.interrupt_pending)) {
			workload_passed &= workload();
			cond_resched();
		}
		migrate_enable();
		if (fixture.context != NMI)
			hrtimer_cancel(&fixture.timer);

		KUNIT_ASSERT_EQ(test, fixture.actual_context, fixture.context);
		KUNIT_ASSERT_EQ(test, fixture.err, 0);
		KUNIT_ASSERT_TRUE_MSG(test, workload_passed,
				      "%s corrupted the interrupted task",
				      fixture.call->name);
		KUNIT_ASSERT_FALSE_MSG(
			test,
			memcmp(&fixture.actual, &fixture.expected,
			       sizeof(fixture.actual)),
			"%s differs from task context for generator %u",
			fixture.call->name, fixture.generator);
		KUNIT_ASSERT_LT(test, ++attempt, ATTEMPTS_MAX);
	} while (!fixture.interrupted_workload);
}

static void check_every_call(struct kunit *test, bool (*workload)(void))
{
	fixture.context = *(const enum context *)test->param_value;
	fixture.interrupted_fpu_section = false;
	for (fixture.call = calls; fixture.call->name; fixture.call++) {
		for (u32 id = 1; id <= GENERATOR_COUNT; id++) {
			fixture.generator = id;
			interrupt_workload(test, workload);
		}
	}
}

static void outside_an_fpu_section(struct kunit *test)
{
	check_every_call(test, delay_without_fpu);
}

static void during_a_bulk_read(struct kunit *test)
{
	check_every_call(test, read_in_bulk);

	/* Without this, a backend that never ran would pass every suite. */
	if (fixture.context == HARDIRQ && !IS_ENABLED(CONFIG_UML))
		KUNIT_EXPECT_EQ(test, fixture.interrupted_fpu_section,
				vector_backend);
}

#ifdef FPU_BYTES
static void during_an_fpu_section(struct kunit *test)
{
	check_every_call(test, delay_in_fpu_section);
}
#endif

/* User Mode Linux does not track FPU ownership. */
#if defined(FPU_BYTES) && !defined(CONFIG_UML)
#define HAS_FPU_SECTIONS

static void from_the_callers_fpu_section(struct kunit *test)
{
	for (const struct call *call = calls; call->name; call++) {
		init_call_state(&fixture.expected, KEYRAND_PHILOX4X32);
		init_call_state(&fixture.actual, KEYRAND_PHILOX4X32);
		ASSERT_ZERO(test, call->run(&fixture.expected));

		fpu_begin();
		load_fpu_registers(fixture.stream);
		call->run(&fixture.actual);
		store_fpu_registers(fixture.scratch);
		fpu_end();
		ASSERT_ZERO(test,
			    memcmp(fixture.scratch, fixture.stream, FPU_BYTES));
		ASSERT_ZERO(test, memcmp(&fixture.actual, &fixture.expected,
					 sizeof(fixture.actual)));
	}
}
#endif

static const enum context contexts[] = {
	SOFTIRQ,
	HARDIRQ,
#ifdef CONFIG_X86
	NMI,
#endif
};

static void describe_context(const enum context *context, char *text)
{
	static const char *const names[] = { "task", "softirq", "hardirq",
					     "NMI" };

	strscpy(text, names[*context], KUNIT_PARAM_DESC_SIZE);
}

KUNIT_ARRAY_PARAM(context, contexts, describe_context);

static int init_suite(struct kunit_suite *suite)
{
	struct keyrand_key key = get_test_key(KEYRAND_THREEFRY2X32);
	int err = keyrand_key_read(&key, 0, fixture.stream, BULK_BYTES);

#ifdef CONFIG_X86
	if (!err)
		err = register_nmi_handler(NMI_LOCAL, handle_nmi, 0,
					   KBUILD_MODNAME);
#endif
	return err;
}

static void exit_suite(struct kunit_suite *suite)
{
#ifdef CONFIG_X86
	flush_work(&nmi_work);
	unregister_nmi_handler(NMI_LOCAL, KBUILD_MODNAME);
#endif
}

static struct kunit_case cases[] = {
	KUNIT_CASE_PARAM(outside_an_fpu_section, context_gen_params),
	KUNIT_CASE_PARAM(during_a_bulk_read, context_gen_params),
#ifdef FPU_BYTES
	KUNIT_CASE_PARAM(during_an_fpu_section, context_gen_params),
#endif
#ifdef HAS_FPU_SECTIONS
	KUNIT_CASE(from_the_callers_fpu_section),
#endif
	{},
};

static struct kunit_suite context_suite = {
	.name = "keyrand_context",
	.suite_init = init_suite,
	.suite_exit = exit_suite,
	.test_cases = cases,
};

kunit_test_suite(context_suite);
