use std::sync::mpsc;
use std::sync::{Arc, Mutex};

use tauceti::app;
use tauceti::app::gpu::DesktopRenderer;
use tauceti::galaxy::SOL_SECTOR;
use tauceti::render::Globe;
use tauceti::state::{Host, MapAction, State};
use tauceti::tasks::{Executor, Priority, Queue, Runnable, Task, Tasks, yield_now};
use tauceti::ui::{PanelSet, Screen};

use crate::support::{MILKY_WAY, WORLD, state_at};

/// As a browser page must be: nothing runs until it is told to, and then on the caller's thread.
#[derive(Default)]
struct OneThread(Mutex<Option<Arc<Queue>>>);

impl Executor for OneThread {
    fn wake(&self, queue: &Arc<Queue>) {
        *self.0.lock().unwrap() = Some(Arc::clone(queue));
    }

    fn run_blocking(&self, slice: Runnable) {
        slice.run();
    }
}

impl OneThread {
    fn new() -> (Arc<Self>, Tasks) {
        let executor = Arc::new(Self::default());
        (Arc::clone(&executor), Tasks::new(executor))
    }

    fn run(&self, slices: usize) {
        let queue = self.0.lock().unwrap().clone();
        _ = (0..slices)
            .take_while(|_| queue.as_ref().is_some_and(|queue| queue.run_next()))
            .count();
    }
}

/// Writes its name in the log in each of two slices.
fn two_slices(
    tasks: &Tasks,
    priority: Priority,
    name: char,
    log: &Arc<Mutex<String>>,
) -> Task<char> {
    let log = Arc::clone(log);
    tasks.spawn(priority, async move {
        log.lock().unwrap().push(name);
        yield_now().await;
        log.lock().unwrap().push(name);
        name
    })
}

#[test]
fn an_urgent_task_overtakes_at_the_next_slice_and_equals_take_turns() {
    let ((executor, tasks), log) = (OneThread::new(), Arc::default());
    let _low = two_slices(&tasks, Priority::Low, 'l', &log);
    executor.run(1);
    let _others = [(Priority::Normal, 'a'), (Priority::Normal, 'b'), (Priority::High, 'h')]
        .map(|(priority, name)| two_slices(&tasks, priority, name, &log));
    executor.run(usize::MAX);
    assert_eq!(*log.lock().unwrap(), "lhhababl");
}

#[test]
fn a_task_is_pending_until_it_is_taken_or_dropped_and_a_dropped_one_stops() {
    let ((executor, tasks), log) = (OneThread::new(), Arc::default());
    let [mut kept, begun, unbegun] =
        ['k', 'b', 'u'].map(|name| Some(two_slices(&tasks, Priority::Normal, name, &log)));
    executor.run(2);
    assert_eq!((Task::take(&mut kept), tasks.pending(), tasks.group().pending()), (None, 3, 0));
    drop((begun, unbegun));
    executor.run(usize::MAX);
    assert_eq!((log.lock().unwrap().as_str(), tasks.pending()), ("kbk", 1));
    assert_eq!((Task::take(&mut kept), tasks.pending()), (Some('k'), 0));
}

#[test]
fn a_blocking_task_shows_its_progress_and_learns_that_it_is_cancelled() {
    let (tasks, (sender, receiver)) = (app::host().tasks, mpsc::channel());
    let task = tasks.spawn_blocking(move |progress| {
        _ = progress.report(0.25);
        sender.send("begun").unwrap();
        while progress.report(0.25).is_continue() {
            std::thread::yield_now();
        }
        sender.send("stopped").unwrap();
    });
    assert_eq!((receiver.recv(), task.share_done()), (Ok("begun"), 0.25));
    drop(task);
    pollster::block_on(tasks.idle());
    assert_eq!(receiver.try_recv(), Ok("stopped"));
}

#[test]
#[should_panic(expected = "in the task")]
fn a_panic_in_a_task_is_raised_where_its_result_is_taken() {
    let tasks = app::host().tasks;
    pollster::block_on(tasks.spawn(Priority::High, async { panic!("in the task") }));
}

#[test]
fn a_host_that_runs_one_slice_a_frame_comes_to_the_same_picture_as_one_with_threads() {
    let size_px = glam::uvec2(320, 200);
    let threaded = pollster::block_on(at_mars(state_at(SOL_SECTOR)).still(size_px, 1.0));

    let (executor, tasks) = OneThread::new();
    let host = Host { tasks, ..app::host() };
    let mut screen = at_mars(State::new(Arc::clone(&WORLD), host, SOL_SECTOR));
    let frames = std::iter::repeat_with(|| {
        executor.run(1);
        screen.frame(screen.idle_input(size_px, 1.0, 0.1), size_px)
    });
    let sliced = frames.take(1000).find(|frame| frame.good_for.is_none()).unwrap().list;
    assert!(threaded.point_lights.len() > 100);
    // A map is equal only to itself, so its texels are compared.
    let [own, other] = [&sliced, &threaded].map(|list| {
        let contents = |mut globe: Globe| {
            let clouds = globe.planet.clouds.take().map(|(map, layer)| (map.faces.take(), layer));
            (globe.centre, globe.planet, globe.maps.take(), clouds)
        };
        list.globes.iter().cloned().map(contents).collect::<Vec<_>>()
    });
    assert!(own[0].2.len() > 1);
    assert!(sliced.point_lights == threaded.point_lights && own == other);
}

fn at_mars(mut state: State) -> Screen {
    state.clock.apply(tauceti::state::ClockAction::Set(tauceti::system::Date::J2000));
    state.apply(MapAction::VisitIn(MILKY_WAY.sol().unwrap(), 7));
    state.map.finish_glide();
    Screen::new(state, PanelSet::None)
}

#[test]
fn a_globe_that_was_uploaded_as_it_was_painted_looks_as_it_does_to_a_new_renderer() {
    let (size_px, (executor, tasks)) = (glam::uvec2(200, 150), OneThread::new());
    let mut screen =
        at_mars(State::new(Arc::clone(&WORLD), Host { tasks, ..app::host() }, SOL_SECTOR));
    let [mut used, mut new] = [(); 2].map(|()| DesktopRenderer::without_window().unwrap());
    let mut frames_while_painting = 0;
    let mut list = loop {
        executor.run(1);
        let mut frame = screen.frame(screen.idle_input(size_px, 1.0, 0.1), size_px);
        frame.list.sky = None;
        frames_while_painting +=
            frame.list.globes.iter().filter(|it| it.coming_maps.is_some()).count();
        used.capture(&mut frame.list, &mut screen.typesetter).unwrap();
        if frame.good_for.is_none() {
            break frame.list;
        }
    };
    assert!(frames_while_painting > 4);
    let [streamed, repainted] =
        [&mut used, &mut new].map(|it| it.capture(&mut list, &mut screen.typesetter).unwrap());
    assert!(streamed == repainted);
    let [red, _, blue] = streamed[(100, 75)].0;
    assert!(red > 60 && red > blue + 20, "{red} {blue}");
}
