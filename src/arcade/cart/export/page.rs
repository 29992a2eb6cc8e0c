//! One HTML file that plays a cart offline. `web/player` has its source, and is this runtime as wasm.
//!
//! All that comes from the cart is compressed and in base64, so none of it can be read as markup.

use std::collections::BTreeSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use miniz_oxide::deflate::compress_to_vec_zlib;

use super::title_lines;
use crate::arcade::cart::file::{Cart, text};
use crate::arcade::cart::lua::survey::strings_if_it_calls;
use crate::arcade::cart::p8scii;
use crate::arcade::disk::{Disk, is_cart_name};
use crate::galaxy::asset::{Asset, asset};

const TEMPLATE: &str = include_str!("../../../../web/player/page.html");
const SCRIPT: &str = include_str!("../../../../web/player/player.js");
const RUNTIME: Asset = asset!("web/player/player.wasm");
const MOST_BYTES: usize = 1_000_000;

/// With the carts beside it that it loads by name, and a remark that lists those.
pub fn write(cart: Cart, stem: &str, disk: &mut Disk) -> Result<(Vec<u8>, Option<String>), String> {
    let title = title_lines(&cart.code).next().map_or(stem.to_owned(), p8scii::decode);
    let (mut waiting, mut tried) =
        (vec![(stem.to_owned(), cart)], BTreeSet::from([stem.to_owned()]));
    let (mut files, mut others) = (Vec::new(), BTreeSet::new());
    let neighbours = disk.neighbour_names();
    // Most strings are no file's name, and to try each would list the folder again.
    let could_be_file = |name: &str| {
        let first =
            name.split(['/', '\\']).find(|part| *part != ".").unwrap_or_default().to_lowercase();
        !first.is_empty() && neighbours.iter().any(|other| other.starts_with(&first))
    };
    while let Some((name, mut cart)) = waiting.pop() {
        for string in strings_if_it_calls(&cart.code, &[b"load", b"reload"]) {
            let name = p8scii::decode(&string).trim_start_matches('#').to_owned();
            if !(tried.insert(name.clone()) && could_be_file(&name)) {
                continue;
            }
            match Cart::find(disk, &name) {
                Ok(Some(other)) => {
                    others.extend((other.name != disk.program).then(|| other.name.clone()));
                    waiting.push((name, other));
                }
                Err(problem) if problem.split(':').next().is_some_and(is_cart_name) => {
                    return Err(format!("it may load a cart that is broken: {problem}"));
                }
                _ => {}
            }
        }
        cart.label = None;
        files.push((format!("{name}.p8"), text::write(&cart)?));
    }

    let game = serde_json::json!({ "title": title, "files": files }).to_string();
    let packed = |bytes| BASE64_STANDARD.encode(compress_to_vec_zlib(bytes, 9));
    let page = (TEMPLATE.replace("/* SCRIPT */", SCRIPT))
        .replace("{RUNTIME}", &packed(RUNTIME.bytes()))
        .replace("{GAME}", &packed(game.as_bytes()));
    if page.len() >= MOST_BYTES {
        let over_kb = (page.len() + 1 - MOST_BYTES).div_ceil(1000);
        return Err(format!("its page would be {over_kb} kB over the limit of 1 MB"));
    }
    let others = Vec::from_iter(others).join(", ");
    let remark =
        (!others.is_empty()).then(|| format!("it also holds the carts that it loads: {others}"));
    Ok((page.into_bytes(), remark))
}
