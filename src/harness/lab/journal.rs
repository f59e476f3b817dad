//! The games that an experiment has played, on disk, so that it can be resumed or put together from shards.
//!
//! An experiment is a function of its games' results. So it goes on by starting again, with the journal answering for
//! the games that it holds. Each entry is a batch of results: its key, its length and its checksum in 8 bytes each,
//! little-endian, and then the batch.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::core::error::{OnFile, Result};
use crate::core::input::file::require_ordinary_file;
use crate::core::output::growing_file::GrowingFile;

const HEADER_BYTES: u64 = 24;

pub(crate) struct Journal {
    own: GrowingFile,
    own_length: u64,
    /// The own file, and then those of other runs that it may copy from.
    paths: Vec<PathBuf>,
    entries: HashMap<u64, EntryPlace>,
}

#[derive(Clone, Copy)]
struct EntryPlace {
    /// Among [`Journal::paths`].
    file: usize,
    start_of_batch: u64,
    length: u64,
}

const OWN_FILE: usize = 0;

impl Journal {
    /// Opens or makes the journal at `path`. Whatever follows a damaged entry is left out, and so is played again.
    pub(crate) fn open(path: &Path, others: &[PathBuf]) -> Result<Self> {
        let paths = [&[path.to_owned()], others].concat();
        let mut entries = HashMap::new();
        let own_length = if path.exists() { index_file(&paths, OWN_FILE, &mut entries)? } else { 0 };
        for file in 1..paths.len() {
            index_file(&paths, file, &mut entries)?;
        }
        Ok(Self { own: GrowingFile::open(path, own_length)?, own_length, paths, entries })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.own_length == 0
    }

    pub(super) fn has(&self, key: u64) -> bool {
        self.entries.contains_key(&key)
    }

    /// A batch that it [has](Journal::has). One from another run's journal becomes its own.
    pub(super) fn recall(&mut self, key: u64) -> Result<Vec<u8>> {
        let place = self.entries[&key];
        let path = &self.paths[place.file];
        let mut batch = vec![0; place.length as usize];
        let mut file = File::open(path).on_file("read", path)?;
        file.seek(SeekFrom::Start(place.start_of_batch)).on_file("read", path)?;
        file.read_exact(&mut batch).on_file("read", path)?;
        if place.file != OWN_FILE {
            self.add(key, &batch)?;
        }
        Ok(batch)
    }

    pub(super) fn add(&mut self, key: u64, batch: &[u8]) -> Result<()> {
        let length = batch.len() as u64;
        let header = [key, length, xxh3_64_with_seed(batch, key)].map(u64::to_le_bytes);
        self.own.append(&[header.as_flattened(), batch].concat())?;
        let start_of_batch = self.own_length + HEADER_BYTES;
        self.entries.insert(key, EntryPlace { file: OWN_FILE, start_of_batch, length });
        self.own_length = start_of_batch + length;
        Ok(())
    }

    pub(crate) fn sync(&self) -> Result<()> {
        self.own.sync()
    }
}

/// Adds a file's intact entries to those that are known, and returns the bytes that they take.
fn index_file(paths: &[PathBuf], file: usize, entries: &mut HashMap<u64, EntryPlace>) -> Result<u64> {
    let path = &paths[file];
    let opened = require_ordinary_file(path).and_then(File::open).on_file("read", path)?;
    let file_length = opened.metadata().on_file("read", path)?.len();
    let mut reader = BufReader::new(opened);
    let mut intact_length = 0;
    while intact_length + HEADER_BYTES <= file_length {
        let mut header = [[0; 8]; 3];
        reader.read_exact(header.as_flattened_mut()).on_file("read", path)?;
        let [key, length, checksum] = header.map(u64::from_le_bytes);
        let start_of_batch = intact_length + HEADER_BYTES;
        if length > file_length - start_of_batch {
            break;
        }
        let mut batch = vec![0; length as usize];
        reader.read_exact(&mut batch).on_file("read", path)?;
        if xxh3_64_with_seed(&batch, key) != checksum {
            break;
        }
        entries.entry(key).or_insert(EntryPlace { file, start_of_batch, length });
        intact_length = start_of_batch + length;
    }
    Ok(intact_length)
}
