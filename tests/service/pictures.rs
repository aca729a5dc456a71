//! What GIFs show. The checks under `tests/peers` repeat the essentials with an independent decoder.

use serde_json::Value;

use crate::harness::{GLIDER, Server};

pub type Rgb = [u8; 3];
pub const RED: Rgb = [255, 0, 0];
pub const BLUE: Rgb = [0, 0, 255];
pub const RED_ON_BLUE: &str = "live_color=ff0000&dead_color=%230000FF";

pub struct Animation {
    pub width: usize,
    pub height: usize,
    pub frames: Vec<Vec<Rgb>>,
    pub delay_ms: u16,
    pub repeat: gif::Repeat,
}

impl Animation {
    pub fn get(server: &Server, query: &str) -> Self {
        let reply = server.get(&format!("/v1/evolve.gif?{query}"));
        let mut decoder = gif::DecodeOptions::new().read_info(reply.bytes()).unwrap();
        let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
        let palette = decoder.global_palette().unwrap().as_chunks::<3>().0.to_vec();
        let (mut screen, mut frames, mut delay_ms) = (vec![[1, 2, 3]; width * height], Vec::new(), 0);
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
                for (x, &index) in (usize::from(frame.left)..)
                    .zip(row)
                    .filter(|&(_, &index)| Some(index) != frame.transparent)
                {
                    screen[y * width + x] = palette[usize::from(index)];
                }
            }
            delay_ms = 10 * frame.delay;
            frames.push(screen.clone());
        }
        Self { width, height, frames, delay_ms, repeat: decoder.repeat() }
    }

    /// The cells of a frame whose middle pixel has a color.
    pub fn cells(&self, frame: usize, cell_size: usize, color: Rgb) -> Value {
        let cells =
            (0..self.height / cell_size).flat_map(|y| (0..self.width / cell_size).map(move |x| [x, y]));
        let middle =
            |[x, y]: [usize; 2]| (y * cell_size + cell_size / 2) * self.width + x * cell_size + cell_size / 2;
        cells.filter(|&cell| self.frames[frame][middle(cell)] == color).map(Value::from).collect()
    }
}

#[test]
fn each_frame_shows_its_generation() {
    let server = Server::start(&[]);
    for (cell_size, run) in
        [(1, "generations=30"), (3, "from=5&step=7&generations=300"), (9, "generations=4&rule=B/S012345678")]
    {
        let query = format!("soup=30x20&width=71&height=33&{RED_ON_BLUE}&cell_size={cell_size}&{run}");
        let (gif, states) =
            (Animation::get(&server, &query), server.get(&format!("/v1/evolve.ndjson?{query}")).lines());
        assert_eq!((gif.width, gif.height, gif.frames.len()), (71 * cell_size, 33 * cell_size, states.len()));
        for (frame, state) in states.iter().enumerate() {
            assert_eq!(gif.cells(frame, cell_size, RED), state["cells"]);
        }
    }
}

#[test]
fn playback_and_grid_lines_are_as_asked() {
    let server = Server::start(&[]);
    let query = format!("{GLIDER}&generations=1&view=-1,-1,6,5&{RED_ON_BLUE}&grid_color=00ff00");
    let has_lines =
        |options| Animation::get(&server, &format!("{query}&{options}")).frames[0].contains(&[0, 255, 0]);
    assert!(has_lines("cell_size=8") && has_lines("cell_size=4&grid_lines=true"));
    assert!(!has_lines("cell_size=4") && !has_lines("cell_size=8&grid_lines=false"));

    let usual = Animation::get(&server, &query);
    assert_eq!(
        (usual.width, usual.height, usual.delay_ms, usual.repeat),
        (510, 425, 80, gif::Repeat::Infinite)
    );
    let once = Animation::get(&server, &format!("{query}&delay_ms=500&loop=false"));
    assert_eq!((once.delay_ms, once.repeat), (500, gif::Repeat::Finite(0)));
}

#[test]
fn the_fit_camera_holds_the_whole_run() {
    let gif = Animation::get(
        &Server::start(&[]),
        &format!("{GLIDER}&generations=100&camera=fit&cell_size=1&{RED_ON_BLUE}"),
    );
    assert!(
        gif.width < 40
            && gif.frames.iter().all(|frame| frame.iter().filter(|&&pixel| pixel == RED).count() == 5)
    );
}

#[test]
fn a_lone_glider_stays_visible_in_a_huge_world() {
    let gif = Animation::get(
        &Server::start(&[]),
        &format!("{GLIDER}&generations=1&width=1e18&height=5e17&size=100&{RED_ON_BLUE}"),
    );
    assert_eq!((gif.width, gif.height), (100, 50));
    assert!(gif.frames[0][0][0] > 100 && gif.frames[0][1..].iter().all(|&pixel| pixel == BLUE));
}
