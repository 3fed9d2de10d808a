//! How much memory the system lets this process have.

/// The least of the machine's memory and the process's own limits, if any of them is known.
#[cfg(target_os = "linux")]
pub(super) fn allowance() -> Option<u64> {
    linux::allowance(|path| std::fs::read_to_string(path).ok())
}

/// The machine's memory, if the system tells it.
#[cfg(not(target_os = "linux"))]
pub(super) fn allowance() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.total_memory()).filter(|&total| total > 0)
}

/// Slurm, systemd and containers limit a job through its control group. `sysinfo` reads only the
/// root group, and panics without `/proc/meminfo`, so the files are read here.
#[cfg(target_os = "linux")]
mod linux {
    use std::path::{Path, PathBuf};

    /// `read` gives the text of a file. Any of them may be missing.
    pub(super) fn allowance(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
        // A limit that is lifted is a word such as `max`, and so no number.
        let number_after = |label: &str, path: &Path| {
            let text = read(path)?;
            let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
            rest.split_whitespace().next()?.parse::<u64>().ok()
        };
        let machine = number_after("MemTotal:", Path::new("/proc/meminfo")).map(|kib| kib << 10);
        let addresses = number_after("Max address space", Path::new("/proc/self/limits"));
        let memberships = read(Path::new("/proc/self/cgroup"));
        // In a container with no list of its own groups, the root's limit is the container's.
        let memberships = memberships.as_deref().unwrap_or("0::/\n1:memory:/");
        let files = memberships.lines().flat_map(limit_files);
        files.filter_map(|path| number_after("", &path)).chain(machine).chain(addresses).min()
    }

    /// The files that limit the group in a line of `/proc/self/cgroup`, and the groups above it.
    fn limit_files(membership: &str) -> Vec<PathBuf> {
        let fields: Vec<_> = membership.splitn(3, ':').collect();
        let (mount, group, names): (_, _, &[_]) = match fields[..] {
            [_, "", group] => ("/sys/fs/cgroup", group, &["memory.max", "memory.high"]),
            [_, controllers, group] if controllers.split(',').any(|name| name == "memory") => {
                ("/sys/fs/cgroup/memory", group, &["memory.limit_in_bytes"])
            }
            _ => return Vec::new(),
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        let files = |group| names.iter().map(move |name| Path::new(mount).join(group).join(name));
        groups.flat_map(files).collect()
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        const MACHINE: (&str, &str) = ("/proc/meminfo", "MemTotal:   1000 kB\nMemFree: 5 kB\n");

        fn with(files: &[(&str, &str)]) -> Option<u64> {
            allowance(|path| {
                let file = files.iter().find(|(name, _)| Path::new(name) == path);
                file.map(|(_, text)| (*text).to_owned())
            })
        }

        #[test]
        fn the_tightest_group_above_the_process_counts() {
            let systemd = [
                MACHINE,
                ("/proc/self/cgroup", "0::/slurm/job_7/step_0\n"),
                ("/sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max\n"),
                ("/sys/fs/cgroup/slurm/job_7/memory.max", "4096\n"),
                ("/sys/fs/cgroup/slurm/memory.max", "8192\n"),
                ("/sys/fs/cgroup/slurm/job_8/memory.max", "1\n"),
            ];
            assert_eq!(with(&systemd), Some(4096));
            let version_1 = [
                MACHINE,
                ("/proc/self/cgroup", "5:cpu:/other\n4:memory:/job\n0::/\n"),
                ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"),
                ("/sys/fs/cgroup/memory/job/memory.limit_in_bytes", "2048\n"),
            ];
            assert_eq!(with(&version_1), Some(2048));
        }

        #[test]
        fn whatever_is_missing_is_done_without() {
            assert_eq!(with(&[]), None);
            assert_eq!(with(&[MACHINE]), Some(1_024_000));
            assert_eq!(with(&[("/sys/fs/cgroup/memory.max", "512\n")]), Some(512));
            let limits = ("/proc/self/limits", "Max address space   300   unlimited   bytes\n");
            assert_eq!(with(&[MACHINE, limits]), Some(300));
        }
    }
}
