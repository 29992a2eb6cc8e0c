//! The disk. Offsets count from 0.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;
use mlua::{BString, LuaString, Result};

use super::{Device, Text, or_message};
use crate::arcade::opencomputers::hardware::Hardware;
use crate::arcade::opencomputers::volume::{FileError, MOST_WRITTEN_BYTES};

const BYTES_PER_INSTRUCTION: u64 = 16;
const INSTRUCTIONS_PER_PATH: u64 = 20;
/// For a call that looks at the host's files or makes a path that must be saved.
const INSTRUCTIONS_PER_VISIT: u64 = 2000;

pub(super) fn define(device: &Device<'_>) -> Result<()> {
    device.table.set("spaceTotal", MOST_WRITTEN_BYTES)?;
    device.add("spaceUsed", |hardware, ()| Ok(hardware.volume.written_bytes()))?;
    device.add("label", |hardware, ()| Ok(hardware.volume.disk().location.title()))?;
    device.add("size", |hardware, Text(path)| {
        Ok(or_message(hardware.volume.read(&path).map(<[u8]>::len)))
    })?;
    device.add("isFolder", |hardware, Text(path)| {
        Ok(hardware.volume.read(&path) == Err(FileError::IsFolder))
    })?;
    device.add("read", |hardware, (Text(path), offset, most): (Text, usize, f64)| {
        let rest = rest_of(hardware, &path, offset);
        paid_for(hardware, &rest[..rest.len().min(most as usize)])
    })?;
    device.add("readLine", |hardware, (Text(path), offset): (Text, usize)| {
        let rest = rest_of(hardware, &path, offset);
        paid_for(hardware, &rest[..memchr::memchr(b'\n', rest).map_or(rest.len(), |end| end + 1)])
    })?;
    device.add("readCode", |hardware, Text(path)| {
        let (bytes, problem) = or_message(hardware.volume.read(&path));
        let Some(bytes) = bytes else { return Ok((None, problem)) };
        let mut code = Vec::new();
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes)
            .read_to_end(&mut code)?;
        Ok((Some(paid_for(hardware, &code)?), None))
    })?;
    device.add("write", |hardware, (Text(path), offset, bytes): (Text, usize, LuaString)| {
        let bytes = bytes.as_bytes();
        let before = hardware.volume.written_bytes();
        let written = hardware.volume.write(&path, offset, &bytes);
        let work = bytes.len() + hardware.volume.written_bytes() - before;
        hardware.meter.charge(work as u64 / BYTES_PER_INSTRUCTION)?;
        Ok(or_message(written.map(|()| true)))
    })?;

    device.add("list", |hardware, Text(path)| {
        search(hardware, |hardware| hardware.volume.list(&path))
    })?;
    device.add("remove", |hardware, Text(path)| {
        search(hardware, |hardware| hardware.volume.remove(&path).map(|()| true))
    })?;
    device.add("rename", |hardware, (Text(from), Text(to))| {
        search(hardware, |hardware| hardware.volume.rename(&from, &to).map(|()| true))
    })?;
    device.add("create", |hardware, Text(path)| {
        hardware.meter.charge(INSTRUCTIONS_PER_VISIT)?;
        Ok(or_message(hardware.volume.create(&path).map(|()| true)))
    })?;
    device.add("makeFolder", |hardware, Text(path)| {
        hardware.meter.charge(INSTRUCTIONS_PER_VISIT)?;
        Ok(or_message(hardware.volume.make_folder(&path).map(|()| true)))
    })?;
    device.add("fetchModule", |hardware, Text(path)| {
        hardware.volume.fetch_module(&path);
        hardware.meter.charge(INSTRUCTIONS_PER_VISIT)
    })
}

/// Empty past the end, or if the file has gone.
fn rest_of<'a>(hardware: &'a Hardware, path: &str, offset: usize) -> &'a [u8] {
    hardware.volume.read(path).ok().and_then(|bytes| bytes.get(offset..)).unwrap_or_default()
}

fn paid_for(hardware: &Hardware, bytes: &[u8]) -> Result<BString> {
    hardware.meter.charge(bytes.len() as u64 / BYTES_PER_INSTRUCTION)?;
    Ok(bytes.into())
}

/// For work that goes through every path on the disk.
fn search<T>(
    hardware: &mut Hardware,
    work: impl FnOnce(&mut Hardware) -> std::result::Result<T, FileError>,
) -> Result<(Option<T>, Option<String>)> {
    hardware.meter.charge(hardware.volume.path_count() as u64 * INSTRUCTIONS_PER_PATH)?;
    Ok(or_message(work(hardware)))
}
