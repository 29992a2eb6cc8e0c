//! `tauceti arcade CART --export FILE`

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Error, Result, ensure};

use crate::app::{on_computer_thread, write_whole};
use crate::arcade::{CartFormat, Disk, export_cart};
use crate::cli::{output, report};

pub fn run(mut disk: Disk, path: &Path) -> Result<()> {
    let format = CartFormat::of(&path.to_string_lossy())
        .with_context(|| format!("{} should end in .p8, .p8.png or .html", path.display()))?;
    let file = on_computer_thread(|| export_cart(&mut disk, format))?.map_err(Error::msg)?;
    ensure!(
        !disk.has_read(path),
        "{} is the cart or a part of it: choose another name",
        path.display()
    );
    // A text cart may be the only copy of someone's work.
    let old = (format == CartFormat::Text && path.is_file()).then(|| std::fs::read(path));
    let mut out = output::stdout();
    if let Some(old) = old.transpose()?.filter(|old| *old != file.bytes) {
        let backup = path.with_added_extension("bak");
        write_whole(&backup, |out| Ok(out.write_all(&old)?))?;
        writeln!(out, "Kept the old file as {}", backup.display())?;
    }
    write_whole(path, |out| Ok(out.write_all(&file.bytes)?))?;
    file.remark.into_iter().for_each(report);
    writeln!(out, "Wrote {} ({} kB)", path.display(), file.bytes.len().div_ceil(1000))?;
    Ok(out.flush()?)
}
