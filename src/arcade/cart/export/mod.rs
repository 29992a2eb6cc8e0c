//! Writes a cart out: as text, as a picture, or as a page that plays it.

mod art;
mod page;

use super::Cartridge;
use super::file::{Cart, Label, picture, text};
use super::lua::survey;
use crate::arcade::cart_file::{CartFile, CartFormat};
use crate::arcade::computer::{Computer, FRAME_RATE, State};
use crate::arcade::disk::Disk;
use crate::arcade::saves::Overlay;

/// A small game to start one's own from.
pub const STARTER_CART: &str = include_str!("../../../../assets/arcade/cart/starter.p8");

/// The real console's limit.
const MOST_TOKENS: usize = 8192;
/// A cart with no label is played for this long, and its screen becomes one.
const LABEL_AFTER_FRAMES: u32 = 2 * FRAME_RATE;

/// Its includes are pasted in, and none of its saves go with it. It may run the cart, so it needs the stack that a `Computer` does.
pub fn export_cart(disk: &mut Disk, format: CartFormat) -> Result<CartFile, String> {
    let name = disk.program.clone();
    if !disk.is_cart {
        return Err(format!(
            "{} is a Lua disk, and only a cart can be exported",
            disk.location.title()
        ));
    }
    let mut cart = Cart::read(disk, &name)?;
    let stem = stem_of(&name).to_owned();
    if cart.label.is_none() && format != CartFormat::Page {
        cart.label = screen_of(disk.clone());
    }
    let tokens = survey::count_tokens(&cart.code);
    let too_many = (tokens > MOST_TOKENS).then(|| {
        let over = tokens - MOST_TOKENS;
        format!("it has {tokens} tokens, which is {over} more than the real console will run")
    });
    let written = match format {
        CartFormat::Text => text::write(&cart).map(|text| (text.into_bytes(), too_many)),
        CartFormat::Picture => {
            picture::write(&cart, art::draw(&cart, &stem)).map(|it| (it, too_many))
        }
        CartFormat::Page => page::write(cart, &stem, disk),
    };
    let (bytes, remark) = written.map_err(|problem| format!("cannot export {name}: {problem}"))?;
    Ok(CartFile { stem, format, bytes, remark })
}

fn stem_of(name: &str) -> &str {
    let without = |name, ending: &str| match str::rsplit_once(name, '.') {
        Some((stem, own)) if own.eq_ignore_ascii_case(ending) && !stem.is_empty() => stem,
        _ => name,
    };
    ["txt", "png", "p8"].into_iter().fold(name, without)
}

/// None if it fails, or shows nothing.
fn screen_of(disk: Disk) -> Option<Label> {
    let mut cartridge = Cartridge::new(disk, Overlay::new(), None, None);
    (0..LABEL_AFTER_FRAMES).for_each(|_| cartridge.step());
    let has_failed = matches!(cartridge.state(), State::Failed(_));
    Some(Label::cut_from(&cartridge.picture(), [0, 0])).filter(|it| !has_failed && !it.is_blank())
}

/// As on the console, they are the comments on the code's first two lines. In P8SCII.
fn title_lines(code: &[u8]) -> impl Iterator<Item = &[u8]> {
    let comments = code.split(|&letter| letter == b'\n').take(2).map_while(|line| {
        Some(line.strip_prefix(b"--").filter(|rest| !rest.starts_with(b"[["))?.trim_ascii())
    });
    comments
        .filter(|line| line.iter().any(|letter| letter.is_ascii_alphanumeric() || *letter > 127))
}
