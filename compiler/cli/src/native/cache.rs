//! A folder of entries that several processes share, and that may be damaged at any time.
//!
//! An entry is a folder named `KIND-DIGEST`. It counts only once it is *sealed* with a hash of
//! all its files, so a killed build and a damaged file look alike: the entry is made again.
//! Whoever makes an entry holds that entry's lock. Every user of the cache holds a shared lock
//! on the whole, and old entries are removed only under the exclusive one.

use std::fs::{self, File, Metadata, TryLockError};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::SystemTime;
use std::{env, io};

use etcetera::BaseStrategy;
use walkdir::WalkDir;

use super::Digest;
use crate::error::{Attempt, Error, Result, tell};

/// The bytes to which the cache shrinks before it takes a new program.
pub const SIZE_LIMIT: u64 = 1 << 30;
const SEAL: &str = "seal";
const KINDS: [&str; 4] = ["cargo", "runtime", "program", "incremental"];

/// Where the cache is.
pub fn location() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("FERROLOG_CACHE").filter(|path| !path.is_empty()) {
        return std::path::absolute(&chosen).attempt_to("find", chosen.as_ref());
    }
    let folders = etcetera::choose_base_strategy()
        .map_err(|_| Error::new("there is no home folder for the cache: set FERROLOG_CACHE"))?;
    Ok(folders.cache_dir().join("ferrolog"))
}

pub struct Cache {
    root: PathBuf,
    in_use: File,
}

/// The right to make one entry.
pub struct Lock(File);

impl Lock {
    /// A standard input that keeps the lock held while a child outlives a killed parent.
    pub fn share_with_child(&self) -> Result<Stdio> {
        let copy = self.0.try_clone();
        Ok(copy
            .attempt_to("share", "the cache's lock".as_ref())?
            .into())
    }
}

impl Cache {
    pub fn open(root: PathBuf) -> Result<Cache> {
        let in_use = fs::create_dir_all(&root)
            .and_then(|()| open_lock_file(&root.join("ferrolog.lock")))
            .and_then(|file| file.lock_shared().map(|()| file))
            .attempt_to("use the cache (FERROLOG_CACHE moves it) in", &root)?;
        Ok(Cache { root, in_use })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The folder of an entry, if it is just as it was sealed.
    pub fn find(&self, entry: &str) -> Option<PathBuf> {
        let folder = self.root.join(entry);
        let seal = folder.join(SEAL);
        if fs::read_to_string(&seal).ok()? != contents_digest(&folder).ok()? {
            return None;
        }
        // The time of use only orders eviction, so a failure to record it does no harm.
        let _ = File::open(seal).and_then(|seal| seal.set_modified(SystemTime::now()));
        Some(folder)
    }

    /// The folder of an entry. If need be, `make` fills an empty one first.
    pub fn find_or_make(
        &self,
        entry: &str,
        make: impl FnOnce(&Path, &Lock) -> Result,
    ) -> Result<PathBuf> {
        if let Some(folder) = self.find(entry) {
            return Ok(folder);
        }
        let lock = self.lock(entry)?;
        if let Some(folder) = self.find(entry) {
            return Ok(folder);
        }
        let folder = self.empty(entry)?;
        make(&folder, &lock)?;
        seal(&folder)?;
        Ok(folder)
    }

    /// Lets `change` go on from an entry's last sealed state, or else from an empty folder.
    pub fn update(&self, entry: &str, change: impl FnOnce(&Path, &Lock) -> Result) -> Result {
        let lock = self.lock(entry)?;
        let folder = self.find(entry).map_or_else(|| self.empty(entry), Ok)?;
        change(&folder, &lock)?;
        seal(&folder)
    }

    fn lock(&self, entry: &str) -> Result<Lock> {
        let path = self.root.join(entry).with_extension("lock");
        let file = open_lock_file(&path).attempt_to("create", &path)?;
        let is_runtime = entry.starts_with("runtime") || entry.starts_with("cargo");
        if let Err(error) = file.try_lock() {
            if matches!(error, TryLockError::WouldBlock) && is_runtime {
                tell("Waiting for another ferrolog to build the runtime");
            }
            file.lock().attempt_to("lock", &path)?;
        }
        Ok(Lock(file))
    }

    fn empty(&self, entry: &str) -> Result<PathBuf> {
        let folder = self.root.join(entry);
        remove(&folder).attempt_to("remove", &folder)?;
        fs::create_dir(&folder).attempt_to("create", &folder)?;
        Ok(folder)
    }

    /// Removes the entries unused for longest, unless another process is using the cache.
    pub fn shrink_to(&self, limit: u64, keep: &[&str]) -> Result {
        self.in_use.unlock().attempt_to("unlock", &self.root)?;
        if self.in_use.try_lock().is_ok() {
            self.evict(limit, keep);
            self.in_use.unlock().attempt_to("unlock", &self.root)?;
        }
        self.in_use.lock_shared().attempt_to("lock", &self.root)
    }

    /// What cannot be removed now is tried again before the next build.
    fn evict(&self, limit: u64, keep: &[&str]) {
        let mut total = 0;
        let mut candidates = Vec::new();
        for item in fs::read_dir(&self.root).into_iter().flatten().flatten() {
            let (name, path) = (item.file_name(), item.path());
            let name = name.to_string_lossy();
            if name.strip_suffix(".lock").is_some_and(is_entry_name) {
                // A child of a killed build may still hold the lock.
                if File::open(&path).is_ok_and(|file| file.try_lock().is_ok()) {
                    let _ = remove(&path);
                }
            } else if is_entry_name(&name) {
                let files = WalkDir::new(&path).into_iter().flatten();
                let size: u64 = files.flat_map(|it| it.metadata()).map(|it| it.len()).sum();
                total += size;
                if !keep.contains(&&*name) {
                    let used = fs::metadata(path.join(SEAL)).and_then(|seal| seal.modified());
                    candidates.push((used.ok(), size, path));
                }
            }
        }
        candidates.sort();
        for (_, size, path) in candidates {
            if total > limit && remove(&path).is_ok() {
                total -= size;
            }
        }
    }
}

/// Nothing else is ever removed, in case the cache shares its folder.
fn is_entry_name(name: &str) -> bool {
    name.split_once('-').is_some_and(|(kind, digest)| {
        KINDS.contains(&kind) && digest.len() == 32 && u128::from_str_radix(digest, 16).is_ok()
    })
}

fn open_lock_file(path: &Path) -> io::Result<File> {
    if path.is_dir() {
        fs::remove_dir_all(path)?;
    }
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    options.open(path)
}

/// Removes whatever is at a path.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}

fn seal(folder: &Path) -> Result {
    contents_digest(folder)
        .and_then(|digest| fs::write(folder.join(SEAL), digest))
        .attempt_to("write to", folder)
}

fn contents_digest(folder: &Path) -> io::Result<String> {
    let mut digest = Digest::default();
    for item in WalkDir::new(folder).sort_by_file_name() {
        let item = item?;
        let name = item.path().strip_prefix(folder).unwrap_or(item.path());
        if item.file_type().is_file() && name != Path::new(SEAL) {
            digest.add(name.as_os_str().as_encoded_bytes());
            digest.add([u8::from(is_executable(&item.metadata()?))]);
            digest.add(fs::read(item.path())?);
        }
    }
    Ok(digest.to_string())
}

#[cfg(unix)]
fn is_executable(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &Metadata) -> bool {
    true
}

#[cfg(test)]
mod tests;
