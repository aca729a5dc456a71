//! The frames and the camera that a GIF gets when the request leaves them open.

use crate::{
    harness::Server,
    pictures::{Animation, BLUE, RED, RED_ON_BLUE, Rgb},
};

fn frames_header(server: &Server, query: &str) -> Vec<u64> {
    let reply = server.get(&format!("/v1/evolve.gif?{query}"));
    reply.bytes();
    reply
        .header("lifecast-frames")
        .split(", ")
        .map(|part| part.split_once('=').unwrap().1.parse().unwrap())
        .collect()
}

#[test]
fn periodic_patterns_loop_without_a_seam() {
    let server = Server::start(&[]);
    for (name, period) in [
        ("block", 1),
        ("pulsar", 3),
        ("pentadecathlon", 15),
        ("glider", 4),
        ("loafer", 7),
        ("gosper-glider-gun", 30),
        ("simkin-glider-gun", 120),
        ("blinker-puffer", 8),
        ("puffer-train", 140),
        ("hexagonal-ship", 4),
        ("star-wars-photon", 6),
    ] {
        for style in ["", "&trails=true", "&theme=teaching"] {
            let query = format!("name={name}&size=200{style}");
            let [from, _, last, count] = frames_header(&server, &query)[..] else { panic!() };
            let camera = if name.contains("puffer") { "follow" } else { "auto" };
            let once_more = Animation::get(
                &server,
                &format!("{query}&from={from}&generations={}&camera={camera}", last + 1),
            );
            assert!(count == period && once_more.frames[0] == once_more.frames[period as usize], "{query}");
            assert!(Animation::get(&server, &query).frames == once_more.frames[..period as usize], "{query}");
        }
    }
    assert_eq!(frames_header(&server, "name=glider&width=7&height=5")[3], 140);
    assert_eq!(frames_header(&server, "name=glider&width=40&height=39"), [0, 4, 6236, 1560]);
}

#[test]
fn a_gif_that_starts_before_the_cycle_runs_on_into_it() {
    let server = Server::start(&[]);
    let last_generation = |query: &str| frames_header(&server, &format!("size=64&{query}"))[2];
    for view in ["", "&view=-10,-10,60,40"] {
        assert!(last_generation(&format!("name=gosper-glider-gun&from=0{view}")) > 300);
        // By generation 210 the gliders have filled the picture, so one period loops without a jump.
        assert_eq!(last_generation(&format!("name=gosper-glider-gun&from=210{view}")), 239);
    }
    assert!(last_generation("name=blinker-puffer&from=0") > 100);
    // This is a blinker with a spark beside it.
    assert!(last_generation("pattern=3o3bo!&from=0") > 2);
    assert_eq!(last_generation("pattern=3o!&from=0"), 1);
}

#[test]
fn a_gif_ends_when_its_ships_have_left_the_view() {
    let server = Server::start(&[]);
    for seed in ["name=glider", "name=glider&from=9&step=3", "pattern=3o$o$bo3$6bo$7bo$5b3o!"] {
        let gif = Animation::get(&server, &format!("{seed}&view=-5,-5,20,20&cell_size=1&{RED_ON_BLUE}"));
        let last_with_cells = gif.frames.iter().rposition(|frame| frame.contains(&RED));
        assert_eq!(last_with_cells, Some(gif.frames.len() - 2), "{seed}");
        assert!(gif.frames.len() > 10, "{seed}");
    }
}

#[test]
fn a_followed_ship_stays_whole_while_the_grid_scrolls() {
    let server = Server::start(&[]);
    for world in ["", "&width=17&height=15&camera=follow"] {
        let gif = Animation::get(
            &server,
            &format!("name=glider&generations=90&cell_size=8&{RED_ON_BLUE}&grid_color=00ff00{world}"),
        );
        let first_line = |frame: &Vec<Rgb>| frame.iter().position(|&pixel| pixel != BLUE);
        assert!(
            gif.frames.iter().all(|frame| frame.iter().filter(|&&pixel| pixel == RED).count() == 5 * 7 * 7)
        );
        assert_eq!(gif.frames[..3].iter().map(first_line).collect::<Vec<_>>(), [7, 5, 3].map(Some));
    }
}

#[test]
fn a_methuselah_plays_until_it_settles_and_its_gliders_leave_the_window() {
    let server = Server::start(&[]);
    let [from, _, last, count] = frames_header(&server, "name=r-pentomino")[..] else { panic!() };
    assert!(from == 0 && (1103..1200).contains(&last) && count < 500);
    assert!(Animation::get(&server, "name=r-pentomino&cell_size=1").width < 200);
    assert!(Animation::get(&server, "name=r-pentomino&cell_size=1&camera=fit").width > 500);
}

#[test]
fn defaults_are_never_refused() {
    let server = Server::start(&["--max-frames", "3", "--max-image-side", "90"]);
    let near_the_edge = "cells=999999999999999990,0;999999999999999991,0&rule=B1/S";
    for query in [
        "name=acorn",
        "name=gosper-glider-gun&hud=true&trails=true",
        "name=r-pentomino&cell_size=9",
        "cells=",
        "name=glider&step=1e18",
        near_the_edge,
    ] {
        assert!(frames_header(&server, query)[3] <= 3, "{query}");
    }
}

fn live_pixels(frame: &[[u8; 3]]) -> usize {
    frame.iter().filter(|&&pixel| pixel == RED).count()
}

#[test]
fn a_zoom_starts_close_widens_smoothly_and_holds_its_last_frame() {
    let server = Server::start(&[]);
    let acorn = Animation::get(&server, &format!("name=acorn&{RED_ON_BLUE}"));
    // The acorn's seven cells start at seven pixels a side, and end at one.
    assert!(live_pixels(&acorn.frames[0]) > 7 * 7 * 7 && acorn.hold_ms == 1000);
    // A glider is always five cells, so its area gives the scale.
    let query =
        format!("name=glider&generations=1000&step=4&camera=zoom&size=400&grid_lines=false&{RED_ON_BLUE}");
    let sides: Vec<_> = Animation::get(&server, &query)
        .frames
        .iter()
        .map(|frame| (live_pixels(frame) as f64 / 5.0).sqrt())
        .collect();
    assert!(sides[0] > 9.0 && sides[250] == 1.0, "{sides:?}");
    assert!(sides.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.1 * pair[0] + 0.5), "{sides:?}");
    assert_eq!(Animation::get(&server, "name=acorn&generations=9").hold_ms, 0);
    assert_eq!(Animation::get(&server, "name=pulsar&hold_ms=250").hold_ms, 250);
}

#[test]
fn short_loops_flash_at_most_three_times_a_second() {
    let server = Server::start(&[]);
    for name in ["blinker", "pulsar", "mold", "dart"] {
        let gif = Animation::get(&server, &format!("name={name}"));
        assert!(gif.frames.len() * usize::from(gif.delay_ms) >= 667 && gif.hold_ms == 0, "{name}");
    }
    assert_eq!(Animation::get(&server, "name=blinker&delay_ms=50").delay_ms, 50);
}

#[test]
fn crosses_scroll_behind_a_ship_that_is_too_large_for_grid_lines() {
    let gif = Animation::get(&Server::start(&[]), &format!("name=sir-robin&{RED_ON_BLUE}"));
    let first_cross =
        |frame: &Vec<[u8; 3]>| frame.iter().position(|pixel| ![RED, BLUE].contains(pixel)).unwrap();
    assert!(gif.frames.len().is_multiple_of(6) && first_cross(&gif.frames[0]) != first_cross(&gif.frames[3]));
}

#[test]
fn a_gif_runs_until_the_seed_has_become_regular() {
    let server = Server::start(&[]);
    // Paul Callahan's line of 39 cells grows evenly only after 1,483 generations.
    let [from, _, last, _] = frames_header(&server, "pattern=8ob5o3b3o6b7ob5o!")[..] else { panic!() };
    assert!(from == 0 && last > 1483);
    let [from, _, last, _] = frames_header(&server, "name=langtons-ant")[..] else { panic!() };
    assert!(from == 0 && (12_000..25_000).contains(&last));
    assert!(frames_header(&server, "name=lidka")[2] >= 29_055);
}

#[test]
fn a_default_gif_stays_under_five_megabytes() {
    let chaos = "/v1/evolve.gif?soup=512x512&width=512&height=512&rule=B2/S";
    assert!((3_000_000..5_000_000).contains(&Server::start(&[]).get(chaos).bytes().len()));
    assert!(Server::start(&["--max-output-mib", "1"]).get(chaos).bytes().ends_with(b";"));
}

#[test]
fn on_hexagons_the_six_neighbors_make_a_ring() {
    let server = Server::start(&[]);
    let query =
        format!("cells=0,0&rule=B1/SH&from=1&generations=1&camera=fit&grid_lines=false&{RED_ON_BLUE}");
    let unevenness = |gif: Animation| {
        let live = (0..gif.frames[0].len()).filter(|&pixel| gif.frames[0][pixel] == RED);
        let points: Vec<_> =
            live.map(|pixel| [pixel % gif.width, pixel / gif.width].map(|at| at as f64)).collect();
        let [x, y] =
            [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64);
        let spread = |turn: f64| {
            points
                .iter()
                .map(|[right, down]| ((right - x) * turn.cos() + (down - y) * turn.sin()).powi(2))
                .sum::<f64>()
        };
        [0.8, 1.6, 2.4].map(|turn| (spread(turn) / spread(0.0) - 1.0).abs()).into_iter().fold(0.0, f64::max)
    };
    assert!(unevenness(Animation::get(&server, &query)) < 0.05);
    assert!(unevenness(Animation::get(&server, &format!("{query}&cell_size=30"))) < 0.05);
    assert!(unevenness(Animation::get(&server, &format!("{query}&cell_size=30&lattice=square"))) > 0.3);
    let svg = server.get(&format!("/v1/evolve.svg?{query}"));
    assert_eq!(svg.text().matches('z').count(), 6);
}

#[test]
fn a_soup_is_shown_from_its_start_until_it_fills_its_world_or_burns_out() {
    let server = Server::start(&[]);
    for filling in ["soup=64x64&rule=Maze&width=64&height=64", "soup=30x30&rule=B0123/S:T30,30"] {
        assert_eq!(frames_header(&server, filling)[0], 0, "{filling}");
    }
    assert!(frames_header(&server, "soup=1200x1200&size=100")[2] < 4000);
}

#[test]
fn a_long_lap_is_followed_and_a_short_run_is_slowed_down() {
    let server = Server::start(&[]);
    assert_eq!(frames_header(&server, "name=glider&width=90&height=89")[3], 4);
    let gif = Animation::get(&server, "pattern=5o!");
    assert!(gif.frames.len() * usize::from(gif.delay_ms) > 3500);
}

#[test]
fn a_hexagonal_world_shows_its_edge_unless_it_is_drawn_on_squares() {
    let server = Server::start(&[]);
    let query = format!("cells=5,5&rule=B/S0H:T20,20&grid_lines=false&{RED_ON_BLUE}");
    let slanted = Animation::get(&server, &query);
    let middle_row = &slanted.frames[0][slanted.height / 2 * slanted.width..][..slanted.width];
    assert!(middle_row[9] != BLUE && middle_row[slanted.width / 2] == BLUE);
    let square = Animation::get(&server, &format!("{query}&lattice=square"));
    assert!(square.frames[0].len() == 500 * 500 && square.frames[0][0] == BLUE);
}

#[test]
fn a_default_gif_is_from_400_to_512_pixels_long() {
    let server = Server::start(&[]);
    for query in [
        "name=acorn&step=500",
        "name=acorn&generations=5206&step=1000",
        "soup=300x200&width=300&height=200&step=50",
        "name=blinker&view=0,0,180,20",
        "name=hexagonal-p30&view=0,0,20,90",
    ] {
        let Animation { width, height, .. } = Animation::get(&server, query);
        assert!((400..=512).contains(&width.max(height)), "{query}: {width}x{height}");
    }
    // Cells keep whole pixels if the request gives a size, or both the generations and the cells to show.
    assert_eq!(Animation::get(&server, "name=blinker&view=0,0,300,20&size=512").width, 300);
    assert_eq!(Animation::get(&server, "name=blinker&view=0,0,300,20&generations=1").width, 300);
}

#[test]
fn a_small_seed_in_a_huge_world_gets_a_close_up() {
    let server = Server::start(&[]);
    let frames = |query: &str| Animation::get(&server, query).frames;
    let on_plane = frames("name=pulsar");
    assert!(frames("name=pulsar&width=5000&height=3000") == on_plane);
    assert!(frames("name=pulsar&width=5000&height=3000&topology=box") == on_plane);
    // This blinker lies across an edge of the torus in every other generation.
    assert!(frames("cells=0,0;1,0;2,0&width=5000&height=5000") == frames("cells=0,0;1,0;2,0"));
    assert_eq!(Animation::get(&server, "name=pulsar&width=250&height=100").width, 500);
}

#[test]
fn a_picture_of_a_wolfram_rule_has_rows_by_default() {
    let server = Server::start(&[]);
    let png = |query: &str| server.get(&format!("/v1/evolve.png?{query}")).bytes().to_vec();
    for seed in ["name=rule-30", "cells=50,0&rule=W45&width=101&height=1"] {
        assert_eq!(png(seed), png(&format!("{seed}&generations=120")));
        assert_ne!(png(seed), png(&format!("{seed}&generations=0")));
    }
    assert_eq!(server.state("name=rule-30")["population"], 1);
}

#[test]
fn a_pattern_that_spreads_without_filling_stays_visible() {
    // The second sawtooth makes the seed so wide that three times its width would not fit in the picture.
    let query = format!("parts=sawtooth;sawtooth,x=130&{RED_ON_BLUE}");
    let gif = Animation::get(&Server::start(&[]), &query);
    assert!(gif.frames.last().unwrap().iter().filter(|&&pixel| pixel == RED).count() > 600);
}

#[test]
fn a_pattern_that_meets_itself_around_the_torus_gets_no_close_up() {
    let server = Server::start(&[]);
    let gif = Animation::get(&server, "name=gosper-glider-gun&width=400&height=300&from=9000&step=20");
    assert_eq!((gif.width, gif.height), (400, 300));
}
