//! The rows that measure the carts' VM against Lua 5.3, compiling and running the same programs.

use anyhow::{Result, anyhow, ensure};

use super::{Row, Trial, Unit};
use crate::arcade::evaluate;

macro_rules! row {
    ($function:ident) => {
        pub fn $function(_: &Trial) -> Result<Row> {
            compare(include_str!(concat!(
                "../../../assets/arcade/bench/",
                stringify!($function),
                ".lua"
            )))
        }
    };
}

row!(calls);
row!(numbers);
row!(arrays);
row!(objects);
row!(strings);

fn compare(program: &str) -> Result<Row> {
    let ours = || evaluate(program).map_err(|problem| anyhow!(problem));
    let baseline =
        || mlua::Lua::new().load(program).eval::<String>().map_err(|error| anyhow!("{error}"));
    let answers = [ours()?, baseline()?];
    ensure!(answers[0] == answers[1], "the two Luas disagree: {answers:?}");
    Row::measure(Unit::MS, || ours().map(drop), || baseline().map(drop))
}
