/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Selecting the instruction set when the module is loaded. */
#ifndef KR_BACKEND_H
#define KR_BACKEND_H

int kr_backend_init(void);

#endif /* KR_BACKEND_H */
