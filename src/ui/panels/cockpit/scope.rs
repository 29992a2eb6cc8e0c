//! The predicted path from above its own plane, with its closest and farthest points.

use egui::{Color32, RichText, Stroke, Ui};
use glam::{DVec2, DVec3};

use super::{Bridge, COLUMN_LETTERS};
use crate::flight::{Ending, Forecast, Status};
use crate::state::format;
use crate::ui::panels::theme;
use crate::universe::palette;

pub const SIDE_PT: f32 = 92.0;
const TEXT_PT: f32 = 84.0;
const CLOSEST: Color32 = theme::opaque(palette::CLOSEST);
const FARTHEST: Color32 = theme::opaque(palette::FARTHEST);
const BODY: Color32 = Color32::from_rgb(44, 84, 104);

pub fn show(ui: &mut Ui, bridge: &Bridge<'_>, zoom: f32) {
    let (response, painter) =
        ui.allocate_painter(egui::Vec2::splat(SIDE_PT * zoom), egui::Sense::hover());
    let pose = bridge.flight.pose();
    let (radius_km, ship_km) =
        (bridge.flight.space().body(pose.body).equatorial_radius_km(), pose.state.position_km);
    let forecast = bridge.cockpit.forecast.as_ref().filter(|forecast| forecast.body == pose.body);

    // The ship is straight above the body, and moves to the right.
    let up = ship_km.normalize();
    let ahead = pose.state.velocity_km_s.reject_from_normalized(up).normalize_or_zero();
    let flat = |place_km: DVec3| DVec2::new(place_km.dot(ahead), -place_km.dot(up));
    let path = forecast
        .iter()
        .flat_map(|forecast| &forecast.points_km)
        .chain([&ship_km])
        .map(|&place_km| flat(place_km));
    let (low, high) = path
        .fold((DVec2::splat(-radius_km), DVec2::splat(radius_km)), |(low, high), point| {
            (low.min(point), high.max(point))
        });
    let scale = f64::from((SIDE_PT - 10.0) * zoom) / (high - low).max_element();
    let place = |place_km: DVec3| {
        response.rect.center()
            + ((flat(place_km) - low.midpoint(high)) * scale).as_vec2().to_array().into()
    };

    painter.circle_filled(place(DVec3::ZERO), ((radius_km * scale) as f32).max(2.0), BODY);
    if let Some(forecast) = forecast {
        painter.line(
            forecast.points_km.iter().copied().map(place).collect(),
            Stroke::new(1.2 * zoom, theme::AMBER),
        );
        for (apsis_km, colour) in forecast.apsides_km.into_iter().zip([CLOSEST, FARTHEST]) {
            apsis_km.into_iter().for_each(|apsis_km| {
                _ = painter.circle_filled(place(apsis_km), 2.5 * zoom, colour);
            });
        }
    }
    painter.circle_filled(place(ship_km), 3.0 * zoom, theme::GREEN);

    let lines = match (bridge.flight.status(), forecast) {
        (Status::Flying, Some(forecast)) => facts(bridge, forecast),
        (Status::Landed(_), _) => vec![("Landed", String::new(), theme::GREEN)],
        (Status::Docked(_), _) => vec![("Docked", String::new(), theme::GREEN)],
        _ => Vec::new(),
    };
    ui.vertical(|ui| {
        ui.set_width(TEXT_PT * zoom);
        ui.spacing_mut().item_spacing.y = 0.0;
        for (name, value, colour) in lines {
            ui.label(RichText::new(name).small().color(colour));
            ui.add(egui::Label::new(value).truncate());
        }
    });
}

fn facts(bridge: &Bridge<'_>, forecast: &Forecast) -> Vec<(&'static str, String, Color32)> {
    let conic = forecast.conic;
    let height = |km: f64| match km {
        km if km < 0.0 => "below ground".to_owned(),
        f64::INFINITY => "escapes".to_owned(),
        km => format::height(km),
    };
    let pose = bridge.flight.pose();
    if bridge.flight.is_held_up(&pose) {
        return vec![("Hovering", String::new(), theme::GREEN)];
    }
    let last = match forecast.ending {
        // The forecast is of a coast, which the autopilot will not let end so.
        Some(_) if bridge.flight.ship().autopilot.is_some() => None,
        Some((Ending::Impact(_), seconds)) => Some(("Impact in", format::duration(seconds))),
        Some((Ending::Handover(body), _)) => {
            Some(("Then on to", bridge.brief_name(body, COLUMN_LETTERS)))
        }
        None => conic.period_s.is_finite().then(|| ("One turn", format::duration(conic.period_s))),
    };
    let state = pose.state;
    let [closest, farthest] = bridge.flight.apsis_heights_km(forecast).map(height);
    let apsides = [("Closest", closest, CLOSEST), ("Farthest", farthest, FARTHEST)];
    // Its closest is behind it, and will not come again.
    let is_leaving =
        conic.apoapsis_km.is_infinite() && state.position_km.dot(state.velocity_km_s) > 0.0;
    apsides
        .into_iter()
        .skip(is_leaving.into())
        .chain(last.map(|(name, value)| (name, value, theme::DIM)))
        .collect()
}
