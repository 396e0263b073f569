/* A stub for each function in imports.inc. The linker takes it in place of the library's own, and then drops the
 * library as unneeded. On other processors there are no stubs, so the link is an ordinary one. */
#if defined(__x86_64__) && defined(__LP64__) && defined(__ELF__)
#include <cet.h>

#define VECTOR_BYTES (8 * 16)

/* The stub jumps through its DelayedFunction (trogc/cli/delayed.h), which at first leads to `bind`. */
.macro FUNCTION library, name
    .text
    .globl \name
    .hidden \name
    .type \name, @function
\name:
    _CET_ENDBR
    lea 1f(%rip), %r11
    jmp *(%r11)
    .size \name, . - \name
    .data
    .balign 8
1:  .quad bind, 2f, 3f
    .section .rodata
2:  .asciz "\library"
3:  .asciz "\name"
.endm

.macro LIBRARY_FILE path
    .section .data.rel.ro, "aw"
    .quad 1f
    .section .rodata
1:  .asciz "\path"
.endm

/* Keeps every register that may hold an argument. The seven pushes also align the stack. */
    .text
    .type bind, @function
bind:
    _CET_ENDBR
    .irp register, rax, rdi, rsi, rdx, rcx, r8, r9
    push %\register
    .endr
    sub $VECTOR_BYTES, %rsp
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movaps %xmm\number, 16 * \number(%rsp)
    .endr
    mov %r11, %rdi
    call delayed_bind
    mov %rax, %r11
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movaps 16 * \number(%rsp), %xmm\number
    .endr
    add $VECTOR_BYTES, %rsp
    .irp register, r9, r8, rcx, rdx, rsi, rdi, rax
    pop %\register
    .endr
    jmp *%r11
    .size bind, . - bind

/* See base/platform/posix/loader.c. */
    .section .data.rel.ro, "aw"
    .balign 8
    .globl loader_delayed_files
    .hidden loader_delayed_files
loader_delayed_files:
#include "imports.inc"
    .section .data.rel.ro, "aw"
    .quad 0
#endif

#ifdef __ELF__
    .section .note.GNU-stack, "", %progbits
#endif
