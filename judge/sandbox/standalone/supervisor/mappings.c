/* A program can fill shared anonymous memory and then unmap the pages, which keeps them while hiding them from
 * /proc. So the supervisor hears of each such mapping as it is made, through a small filter of its own. */
#include "judge/sandbox/standalone/supervisor/supervisor.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

enum {
    I386_MMAP2 = 192,
    LARGEST_NARROW_BYTES = 1800 << 20, /* about the largest gap in a 32-bit address space */
    SHARED_ANONYMOUS = MAP_SHARED | MAP_ANONYMOUS,
};

#define LOAD(field, offset) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field) + (offset))
#define IF_EQUAL(value, skip, otherwise_skip) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, skip, otherwise_skip)

static int install(uint32_t action, unsigned flags)
{
    struct sock_filter code[] = {
        LOAD(arch, 0),
        IF_EQUAL(AUDIT_ARCH_I386, 0, 2),
        LOAD(nr, 0),
        IF_EQUAL(I386_MMAP2, 3, 11),
        LOAD(nr, 0),
        IF_EQUAL(SYS_mprotect, 5, 0), /* Wine reserves addresses first, and then asks for the memory in this way */
        IF_EQUAL(SYS_mmap, 0, 8),
        /* Shared and anonymous? */
        LOAD(args[3], 0),
        BPF_STMT(BPF_ALU | BPF_AND | BPF_K, SHARED_ANONYMOUS),
        IF_EQUAL(SHARED_ANONYMOUS, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, action),
        /* Very large? That is only of interest, and never refused. */
        LOAD(args[1], 4),
        IF_EQUAL(0, 0, 3),
        LOAD(args[1], 0),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, LARGEST_NARROW_BYTES, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, flags ? action : SECCOMP_RET_ALLOW),
    };
    const struct sock_fprog filter = {sizeof code / sizeof *code, code};
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter);
}

int mappings_watch(void)
{
    const int listener = install(SECCOMP_RET_USER_NOTIF, SECCOMP_FILTER_FLAG_NEW_LISTENER);
    if (listener >= 0)
        return listener;
    /* A process can have one listener, and some containers have taken it. What cannot be counted is refused. */
    return install(SECCOMP_RET_ERRNO | ENOMEM, 0) == 0 ? -1 : -2;
}

static uint64_t mapping_flags(const struct seccomp_data *call)
{
    return call->nr == SYS_mprotect ? 0 : call->args[3];
}

static bool will_be_refused(const struct seccomp_data *call)
{
    const uint64_t size = call->args[1], protection = call->args[2];
    if (mapping_flags(call) & (MAP_NORESERVE | MAP_FIXED))
        return false;
    if (call->arch == AUDIT_ARCH_I386)
        return size >= LARGEST_NARROW_BYTES;
    struct sysinfo machine;
    return (protection & PROT_WRITE) && sysinfo(&machine) == 0 &&
           size / machine.mem_unit > machine.totalram + machine.totalswap;
}

void mappings_note(int listener, struct mappings *mappings)
{
    const uint64_t address_space = UINT64_C(1) << 47;
    struct seccomp_notif call = {0};
    if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0)
        return;
    const uint64_t size = call.data.args[1] < address_space ? call.data.args[1] : address_space;
    if ((mapping_flags(&call.data) & SHARED_ANONYMOUS) == SHARED_ANONYMOUS &&
        (uint64_t)mappings->shared_bytes < address_space)
        mappings->shared_bytes += (size + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
    mappings->asked_too_much |= will_be_refused(&call.data);
    struct seccomp_notif_resp answer = {.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}
