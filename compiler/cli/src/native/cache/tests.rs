//! The cache under failure, damage, contention and pressure.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

use super::{Cache, SEAL};
use crate::error::{Attempt, Error};

fn entry(number: u64) -> String {
    format!("program-{number:032x}")
}

fn make(cache: &Cache, number: u64, contents: &[u8]) -> PathBuf {
    let made = cache.find_or_make(&entry(number), |folder, _| {
        fs::write(folder.join("file"), contents).attempt_to("write", folder)
    });
    made.unwrap()
}

fn open(root: &Path) -> Cache {
    Cache::open(root.into()).unwrap()
}

#[test]
fn any_damage_has_the_entry_made_again() {
    let root = tempfile::tempdir().unwrap();
    let cache = open(root.path());
    let damages: [fn(&Path) -> std::io::Result<()>; 6] = [
        |folder| fs::write(folder.join("file"), "rigHt"),
        |folder| fs::remove_file(folder.join("file")),
        |folder| fs::rename(folder.join("file"), folder.join("other")),
        |folder| fs::write(folder.join(SEAL), ""),
        |folder| fs::remove_file(folder.join(SEAL)),
        |folder| fs::remove_dir_all(folder).and_then(|()| fs::write(folder, "")),
    ];
    for damage in damages {
        damage(&make(&cache, 1, b"right")).unwrap();
        assert_eq!(cache.find(&entry(1)), None);
        make(&cache, 1, b"right");
        let found = make(&cache, 1, b"not made twice");
        assert_eq!(fs::read(found.join("file")).unwrap(), b"right");
    }
}

#[test]
fn a_half_made_entry_does_not_count() {
    let root = tempfile::tempdir().unwrap();
    let cache = open(root.path());
    let failed = cache.find_or_make(&entry(1), |folder, _| {
        fs::write(folder.join("half"), "").unwrap();
        Err(Error::new("stopped"))
    });
    assert_eq!(failed.unwrap_err().to_string(), "error: stopped");
    assert!(!make(&cache, 1, b"whole").join("half").exists());
}

#[test]
fn an_update_goes_on_only_from_a_sealed_state() {
    let root = tempfile::tempdir().unwrap();
    let cache = open(root.path());
    let append = || {
        let updated = cache.update(&entry(1), |folder, _| {
            let before = fs::read_to_string(folder.join("file")).unwrap_or_default();
            fs::write(folder.join("file"), before + "x").attempt_to("write", folder)
        });
        updated.unwrap();
        fs::read_to_string(root.path().join(entry(1)).join("file")).unwrap()
    };
    assert_eq!([append(), append()], ["x", "xx"]);
    fs::write(root.path().join(entry(1)).join("file"), "damaged").unwrap();
    assert_eq!(append(), "x");
}

#[test]
fn of_many_at_once_only_one_makes_the_entry() {
    let root = tempfile::tempdir().unwrap();
    let makers = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                let made = open(root.path()).find_or_make(&entry(1), |folder, _| {
                    makers.fetch_add(1, Ordering::Relaxed);
                    std::thread::sleep(Duration::from_millis(20));
                    fs::write(folder.join("file"), "whole").attempt_to("write", folder)
                });
                assert_eq!(fs::read(made.unwrap().join("file")).unwrap(), b"whole");
            });
        }
    });
    assert_eq!(makers.into_inner(), 1);
}

#[test]
fn shrinking_removes_the_least_recently_used_and_nothing_foreign() {
    let root = tempfile::tempdir().unwrap();
    let cache = open(root.path());
    for number in 1..=5 {
        let seal = File::open(make(&cache, number, &[0; 100_000]).join(SEAL)).unwrap();
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(number);
        seal.set_modified(long_ago).unwrap();
    }
    fs::write(root.path().join("program-notes"), [0; 1_000_000]).unwrap();
    cache.find(&entry(2)).unwrap();
    let left = || Vec::from_iter((1..=5).filter(|&it| root.path().join(entry(it)).exists()));

    let other_user = open(root.path());
    cache.shrink_to(0, &[]).unwrap();
    assert_eq!(left(), [1, 2, 3, 4, 5]);
    drop(other_user);

    cache.shrink_to(350_000, &[&entry(1)]).unwrap();
    assert_eq!(left(), [1, 2, 5]);
    assert!(root.path().join("program-notes").exists());
}
