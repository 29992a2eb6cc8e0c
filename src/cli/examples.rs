//! The examples at the end of each `--help`.

const OVERVIEW: &str = "\
Examples:
  tauceti                                open the map
  tauceti sector 1360 1882               name the brightest stars of a sector
  tauceti near Tau Ceti --radius 10      list a star's neighbours
  tauceti system Sol --date 1969-07-20   list a star's planets and moons
  tauceti sky Mars --site 51.5,-0.1      find a planet in your sky
  tauceti route Sol Vega --jump 10       plan jumps
  tauceti find --class G --habitable     list the nearest stars like ours
  tauceti tour play Grand tour           see the galaxy in two minutes
  tauceti fly                            take the controls, in orbit of the Earth
  tauceti render -o map.png              draw the map to a file
  tauceti map --galaxy m51.jpg           make a galaxy of your own picture
  tauceti arcade snake                   play a game at the ship's terminal
  tauceti arcade --new my-game           start a game of your own";

/// Each belongs to the command that it starts with.
const OF_COMMANDS: &str = "\
map Tau Ceti
map --galaxy sketch.png --invert --width-ly 200 --stars 500
logbook save logbook.json
logbook load logbook.json
info --json
sector 1360 1882 --limit 5
star Nikidrio Krogudrus
star 1360,1882,8000 --json
near Tau Ceti --radius 10
system Sol --date 1969-07-20
sky Moon Jupiter Orion --site London
sky Sol --from Tau Ceti e --date 2100-01-01
eclipses
eclipses --from 1901-01-01 --to 2000-12-31 --json
route Sol Vega --jump 10
route Sol 1360,1360 --jump 50 --save core
find --class G --habitable
nebulae
nebulae --real --kind galaxy
nebulae --near Vega --kind globular,open --json
find --world Earth-like --gravity 0.8..1.2 --station
sights
sights --near Vega --json
tour add trip --at Saturn --caption Rings
tour add trip --at M42 --plain --no-grid
tour play trip
tour share trip -o trip.tour
discoveries
distance Sol Vega
distance Sol Vega --accel 1g
atlas import reach.toml --galaxy sketch
atlas share -o reach.tauceti --galaxy sketch
chart -o near.pdf --near Sol --radius 20
gazetteer -o near.html --near Sol --radius 12
bookmark add Vega --note bright
bookmark list
name add Vega Lantern
view add rings --at Sol --body Saturn
routes list
galaxy list
export --near Sol --radius 100 -o near.csv
export --bookmarks --format jsonl
render -o galaxy.png --at 1360,1360 --distance 170000 --pitch 60
render -o saturn.png --at Sol --body Saturn
render -o sky.png --view ground --site 51.5,-0.1 --look-at Polaris --constellations
render -o trip.mp4 --tour trip
render -o skybox.png --at Vega --projection equirect
fly
fly --from Earth --to Moon --land
arcade cave-diver
arcade cave-diver --export cave.html
arcade --new my-game
arcade my-game --frames 60 --screenshot game.png
bench lookup
bench frame-galaxy --size 1920x1080 --detail 5
completions bash > ~/.local/share/bash-completion/completions/tauceti
completions zsh > ~/.zfunc/_tauceti
completions fish > ~/.config/fish/completions/tauceti.fish";

pub fn add_to(program: clap::Command) -> clap::Command {
    program.after_help(OVERVIEW).mut_subcommands(|command| {
        let own =
            OF_COMMANDS.lines().filter(|line| line.split(' ').next() == Some(command.get_name()));
        let text = own.fold("Examples:".to_owned(), |text, line| text + "\n  tauceti " + line);
        command.after_help(text)
    })
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use super::*;
    use crate::cli::Cli;

    #[test]
    fn every_command_has_examples_and_they_are_valid() {
        for command in add_to(Cli::command()).get_subcommands() {
            let text = command.get_after_help().unwrap().to_string();
            assert!(text.lines().count() > 1, "{}", command.get_name());
            for line in text.lines().skip(1) {
                let words = line.split_whitespace().take_while(|&word| word != ">");
                assert!(Cli::try_parse_from(words).is_ok(), "{line}");
            }
        }
    }
}
