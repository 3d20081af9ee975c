//! A zip archive to the files in it.

use zip::result::ZipError;

use super::context::Context;
use super::package::{Package, is_zip, read_exactly};
use crate::encoding;
use crate::item::{Outcome, damaged};
use crate::limits::{MAX_ARCHIVE_BYTES, MAX_ARCHIVE_ENTRIES, MAX_ARCHIVE_NESTING, MB};
use crate::names::{natural_cmp, split_extension};
use crate::text::composed;
use crate::{Item, Skipped, Source, check_size, is_clutter};

/// What an entry costs of the budget beyond its bytes, so that empty files are not free.
const ENTRY_COST: u64 = 1024;

pub(super) fn unpack(
    archive: &Source,
    context: &mut Context,
    mut package: Package,
) -> Outcome<Vec<Item>> {
    let refusal =
        |cause: String| format!("{cause}. Unpack it yourself and add the files that you need.");
    if archive.depth >= MAX_ARCHIVE_NESTING {
        return Err(refusal(format!(
            "Archives within archives are opened only {MAX_ARCHIVE_NESTING} deep"
        )));
    }
    if package.zip.len() > MAX_ARCHIVE_ENTRIES {
        return Err(refusal(format!("The archive has more than {MAX_ARCHIVE_ENTRIES} entries")));
    }
    let cost = package.unpacked_size().saturating_add(package.zip.len() as u64 * ENTRY_COST);
    let spare = archive.budget.checked_sub(cost).ok_or_else(|| {
        let limit = MAX_ARCHIVE_BYTES / MB;
        refusal(match archive.depth {
            0 => format!("The archive unpacks to more than {limit} MB"),
            _ => format!(
                "This inner archive unpacks to more than its share of the {limit} MB allowed"
            ),
        })
    })?;

    let files = list(archive, context, &mut package)?;
    if files.is_empty() {
        return Err("The archive has no files in it. Check that it is the right one.".into());
    }
    let mut items: Vec<Item> = files
        .into_iter()
        .map(|(name, at)| match extract(&mut package, at, &name) {
            Ok(bytes) => Item::Entry(Source {
                depth: archive.depth + 1,
                budget: 0,
                ..Source::new(name, bytes)
            }),
            Err(reason) => Item::Skipped(Skipped::new(name, reason)),
        })
        .collect();

    let lost = listed_entries(&archive.bytes).saturating_sub(package.zip.len());
    if lost > 0 {
        let reason = format!(
            "Of its files, {lost} cannot be read, since others in it have the very same names. Rename them, and zip them again."
        );
        items.push(Item::Skipped(Skipped::new(context.name, reason)));
    }

    // Inner archives share what is left of the budget, in proportion to their size.
    let inner: Vec<&mut Source> = items
        .iter_mut()
        .filter_map(|item| match item {
            Item::Entry(entry) if is_zip(&entry.bytes) => Some(entry),
            _ => None,
        })
        .collect();
    let total: u64 = inner.iter().map(|entry| entry.bytes.len() as u64).sum();
    for entry in inner {
        entry.budget = spare * entry.bytes.len() as u64 / total;
    }
    Ok(items)
}

/// The count in the record that ends an archive. Of entries with one name, only the last is opened.
fn listed_entries(archive: &[u8]) -> usize {
    let end =
        archive.windows(12).rev().take(1 << 17).find(|record| record.starts_with(b"PK\x05\x06"));
    let count = end.map_or(0, |record| u16::from_le_bytes([record[10], record[11]]));
    if count == u16::MAX { 0 } else { count.into() }
}

/// The files' names, as if the zipped folder had been given itself, and their places in the archive.
fn list(
    archive: &Source,
    context: &mut Context,
    package: &mut Package,
) -> Outcome<Vec<(String, usize)>> {
    let count = package.zip.len();
    let raw_name = |at: usize| {
        let decoded = package.zip.name_for_index(at).unwrap_or_default().as_bytes().to_vec();
        package.zip.by_index_raw(at).map_or(decoded, |entry| entry.name_raw().to_vec())
    };
    let names: Vec<Vec<u8>> = (0..count).map(raw_name).collect();
    let stated = context.stated_encoding()?.filter(|(_, is_for_this)| *is_for_this);
    // macOS writes UTF-8 names without the flag that says so.
    let old = Vec::from_iter(names.iter().filter(|it| str::from_utf8(it).is_err()).cloned());
    let legacy = stated.map_or_else(|| encoding::guess_for_names(&old.join(&b' ')), |it| it.0);
    context.choices.guess_for_names = (stated.is_none() && !old.is_empty()).then(|| legacy.name());
    let mut files: Vec<(String, usize)> = Vec::new();
    for (at, name) in names.iter().enumerate() {
        let path = str::from_utf8(name).map_or_else(|_| legacy.decode(name), Into::into);
        if !path.ends_with(['/', '\\']) && !is_clutter(&path) {
            let parts: Vec<_> =
                path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
            files.push((composed(&parts.join("/")).into_owned(), at));
        }
    }
    let top = files.first().and_then(|(name, _)| name.find('/').map(|end| name[..=end].to_owned()));
    let top =
        top.filter(|top| files.iter().all(|(name, _)| name.starts_with(top))).unwrap_or_default();
    let is_folder = archive.among_others || archive.depth > 0 || context.name.contains('/');
    let folder =
        if is_folder { format!("{}/", split_extension(context.name).0) } else { String::new() };
    for (name, _) in &mut files {
        name.replace_range(..top.len(), &folder);
    }
    files.sort_by(|a, b| natural_cmp(&a.0, &b.0));
    Ok(files)
}

fn extract(package: &mut Package, at: usize, name: &str) -> Outcome<Vec<u8>> {
    let entry = package.zip.by_index(at).map_err(|error| match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            "It is in an archive that is locked with a password. Unpack the archive yourself and add its files.".into()
        }
        ZipError::Io(_) | ZipError::InvalidArchive(_) => damaged("file's archive"),
        _ => "It is packed in an unusual way. Unpack the archive yourself and add its files.".to_owned(),
    })?;
    if entry.is_symlink() {
        return Err("It is only a link to another file. Add that file itself.".into());
    }
    let size = entry.size();
    check_size(name, size).map_err(|skipped| skipped.reason)?;
    read_exactly(entry, size).ok_or_else(|| damaged("file's archive"))
}
