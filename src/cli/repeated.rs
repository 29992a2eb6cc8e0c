//! An option that takes several words each time that it is given. clap's derive would run them together,
//! so that `--route A --route B` read as "A B".

use std::marker::PhantomData;

use clap::{Arg, ArgAction, ArgMatches, Command, Error};

pub trait Definition {
    /// Its id and its long name.
    const NAME: &str;
    fn describe(option: Arg) -> Arg;
}

pub struct Repeated<D> {
    pub occurrences: Vec<Vec<String>>,
    definition: PhantomData<D>,
}

impl<D: Definition> clap::Args for Repeated<D> {
    fn augment_args(command: Command) -> Command {
        command.arg(D::describe(
            Arg::new(D::NAME).long(D::NAME).num_args(1..).action(ArgAction::Append),
        ))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<D: Definition> clap::FromArgMatches for Repeated<D> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let occurrences = matches.get_occurrences::<String>(D::NAME).into_iter().flatten();
        let occurrences = occurrences.map(|words| words.cloned().collect()).collect();
        Ok(Self { occurrences, definition: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}
