//! Long work on a thread of its own, so that no frame waits for it. Dropping a job cancels it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;

pub struct Job<T> {
    /// The bits of a float. The work holds it weakly, and stops when it is gone.
    share_done: Arc<AtomicU64>,
    thread: JoinHandle<T>,
}

pub struct Progress(Weak<AtomicU64>);

impl Progress {
    pub fn report(&self, share_done: f64) -> ControlFlow<()> {
        let Some(shared) = self.0.upgrade() else { return ControlFlow::Break(()) };
        shared.store(share_done.to_bits(), Ordering::Relaxed);
        ControlFlow::Continue(())
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(Progress) -> T + Send + 'static) -> Self {
        let share_done = Arc::new(AtomicU64::new(0));
        let progress = Progress(Arc::downgrade(&share_done));
        Self { share_done, thread: std::thread::spawn(move || work(progress)) }
    }

    pub fn share_done(&self) -> f32 {
        f64::from_bits(self.share_done.load(Ordering::Relaxed)) as f32
    }

    /// So that it can clear up before the process ends.
    pub fn cancel_and_wait(self) {
        drop(self.share_done);
        _ = self.thread.join();
    }

    /// Empties the slot if its job has ended.
    pub fn take_result(slot: &mut Option<Self>) -> Option<T> {
        let job = slot.take_if(|job| job.thread.is_finished())?;
        Some(job.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}
