use glam::UVec2;
use tauceti::app::gpu::DesktopRenderer;
use tauceti::galaxy::SOL_SECTOR;
use tauceti::state::MapAction;
use tauceti::ui::{PanelSet, Screen};

use super::player::Player;
use crate::support::MILKY_WAY;

#[test]
fn a_poster_whose_device_is_destroyed_halfway_keeps_its_globes_labels_and_panels() {
    let planet = MapAction::VisitIn(MILKY_WAY.find_star("Sol").unwrap(), 3);
    for action in [MapAction::ShowGalaxy, planet] {
        let [whole, interrupted] = [false, true].map(|destroys| {
            let state = Player::at(SOL_SECTOR, PanelSet::None).screen.state;
            let mut screen = Screen::new(state, PanelSet::All);
            screen.state.apply(action.clone());
            screen.state.clock.is_paused = true;
            let mut list = pollster::block_on(screen.still(UVec2::new(640, 420), 1.0));
            let (renderer, mut pixels) = (DesktopRenderer::without_window().unwrap(), Vec::new());
            let mut doomed = destroys.then(|| renderer.gpu().device.clone());
            let take = |strip: image::RgbImage| {
                doomed.take().inspect(|device| device.destroy());
                pixels.extend(strip.into_raw());
                anyhow::Ok(())
            };
            renderer
                .capture_strips(
                    &mut list,
                    &mut screen.typesetter,
                    UVec2::new(640, 140),
                    |_| std::ops::ControlFlow::Continue(()),
                    take,
                )
                .unwrap();
            pixels
        });
        assert!(whole == interrupted);
    }
}
