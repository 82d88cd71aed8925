//! `ferrolog trace`.

mod layout;
mod picture;

use std::fs;
use std::process::ExitCode;

use ferrolog_runtime::app;

use crate::arguments::{Language, Trace};
use crate::error::{Attempt, Error, Result, tell};
use crate::program;

pub fn trace(options: &Trace, language: &Language) -> Result<ExitCode> {
    let mut line = vec!["-q".into(), options.query.clone().into()];
    line.extend(
        options
            .limit
            .iter()
            .flat_map(|it| ["--limit".into(), it.into()]),
    );
    let query =
        app::Options::parse(program::name(&options.files).into(), line).map_err(Error::new)?;
    let mut loaded = program::load(&options.files, language)?;
    let (workspace, size) = (std::mem::take(&mut loaded.workspace), options.tree_size);
    // The program may change the current folder.
    let target = options
        .tree
        .as_ref()
        .map(|it| std::path::absolute(it).attempt_to("write", it));
    let target = target.transpose()?;
    let most_nodes = target.is_some().then_some(size.into());
    let (status, tree) = app::trace(loaded.into_interpreted(), workspace, &query, most_nodes);
    if let Some((tree, path)) = tree.zip(target) {
        let remark = tree
            .is_cut_off
            .then(|| format!("the tree and its search are cut off after {size} steps"));
        let picture = picture::draw(&tree, &options.query, remark.as_deref());
        fs::write(&path, picture).attempt_to("write", &path)?;
        if let Some(remark) = remark {
            tell(format_args!(
                "warning: {remark}; `--tree-size N` allows more"
            ));
        }
    }
    Ok(status)
}
