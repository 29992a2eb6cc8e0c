//! The command line's words for choices that the window has too.

use clap::ValueEnum;

use crate::state::Style;
use crate::ui::PanelSet;
use crate::universe::Colouring;

#[derive(Clone, Copy, ValueEnum)]
pub enum StyleArg {
    /// Light on black
    Screen,
    /// Dark on white, for a table or a book
    Print,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PanelsArg {
    /// Only the map
    None,
    /// The locator and the scale bar
    Instruments,
    /// Everything that the window shows
    All,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ColouringArg {
    /// Its temperature's own colour
    Class,
    /// Its absolute magnitude
    Brightness,
    /// What orbits it
    Worlds,
}

impl From<StyleArg> for Style {
    fn from(choice: StyleArg) -> Self {
        match choice {
            StyleArg::Screen => Self::Screen,
            StyleArg::Print => Self::Print,
        }
    }
}

impl From<PanelsArg> for PanelSet {
    fn from(choice: PanelsArg) -> Self {
        match choice {
            PanelsArg::None => Self::None,
            PanelsArg::Instruments => Self::Instruments,
            PanelsArg::All => Self::All,
        }
    }
}

impl From<ColouringArg> for Colouring {
    fn from(choice: ColouringArg) -> Self {
        match choice {
            ColouringArg::Class => Self::Class,
            ColouringArg::Brightness => Self::Brightness,
            ColouringArg::Worlds => Self::Worlds,
        }
    }
}
