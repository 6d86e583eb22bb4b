//! The system calls that would reach outside a player's folder and process group, past Landlock.

use std::collections::BTreeMap;
use std::env::consts::ARCH;
use std::thread;

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, Error, SeccompAction, SeccompCmpArgLen, SeccompCmpOp,
    SeccompCondition, SeccompFilter, SeccompRule, apply_filter,
};

/// These fail with "permission denied".
const REFUSED: &[c_long] = &[
    // The network, and local services such as Docker and X11.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // The user's keys.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    // Space that is shared with others, or counts toward no limit.
    libc::SYS_fallocate,
    libc::SYS_memfd_create,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_msgctl,
    libc::SYS_msgget,
    libc::SYS_msgrcv,
    libc::SYS_msgsnd,
    libc::SYS_semctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_shmget,
];

/// These are refused for any process but the caller, which is 0 in their first argument.
const ONLY_ON_ITSELF: &[c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// These succeed and do nothing, since harmless code such as `shutil.copy` calls them too.
const IGNORED: &[c_long] = &[
    // It stays in its process group, and ends with that.
    libc::SYS_setpgid,
    libc::SYS_setsid,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    // Landlock does not guard a file's mode, owner, times or attributes.
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    FCHMODAT2,
    SETXATTRAT,
    REMOVEXATTRAT,
];

// These are too new for `libc`, and have the same number on every processor.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;

/// Older forms of the ignored calls, which later processors never had.
#[cfg(target_arch = "x86_64")]
const ALSO_IGNORED: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const ALSO_IGNORED: &[c_long] = &[];

/// On x86-64, each call has a second number with this bit set.
const X32_BIT: c_long = 0x4000_0000;

/// A call with no rules always matches, and one with rules if any of them does.
type Calls = Vec<(c_long, Vec<SeccompRule>)>;

pub fn restrict() -> seccompiler::Result<()> {
    let always = |calls: &[c_long]| calls.iter().map(|&call| (call, Vec::new())).collect::<Calls>();

    let mut refused = always(REFUSED);
    for &call in ONLY_ON_ITSELF {
        refused.push((call, vec![rule(0, SeccompCmpOp::Ne, 0)?]));
    }
    // A pair of streams is just a pipe, but a datagram can be sent to any local service.
    let has_type = |kind: i32| rule(1, SeccompCmpOp::MaskedEq(0xf), kind.unsigned_abs().into());
    refused
        .push((libc::SYS_socketpair, vec![has_type(libc::SOCK_DGRAM)?, has_type(libc::SOCK_RAW)?]));

    answer_with(libc::EACCES, refused)?;
    answer_with(0, [always(IGNORED), always(ALSO_IGNORED)].concat())
}

/// A filter binds only its own thread, so one can be tried on a thread that then ends.
pub fn is_available() -> bool {
    let trial = thread::Builder::new().spawn(|| restrict().is_ok());
    trial.is_ok_and(|trial| trial.join().unwrap_or(false))
}

/// Whether `error` says that this kernel or processor has no such filters at all.
pub fn is_unsupported(error: &Error) -> bool {
    match error {
        Error::Backend(BackendError::InvalidTargetArch(_)) => true,
        Error::Seccomp(cause) => matches!(cause.raw_os_error(), Some(libc::EINVAL | libc::ENOSYS)),
        _ => false,
    }
}

fn rule(argument: u8, comparison: SeccompCmpOp, value: u64) -> seccompiler::Result<SeccompRule> {
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?;
    Ok(SeccompRule::new(vec![condition])?)
}

fn answer_with(error_number: i32, calls: Calls) -> seccompiler::Result<()> {
    let mut rules = BTreeMap::new();
    for (call, call_rules) in calls {
        rules.insert(call | X32_BIT, call_rules.clone());
        rules.insert(call, call_rules);
    }
    let answer = SeccompAction::Errno(error_number.unsigned_abs());
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, answer, ARCH.try_into()?)?;
    apply_filter(&BpfProgram::try_from(filter)?)
}
