//! The handle to one task.

use std::ops::ControlFlow;
use std::pin::Pin;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::task::{Context, Poll, Waker};

use super::{Counts, Runnable, lock};

/// Dropping it cancels the work. A panic in the work is raised where its result is taken.
#[must_use = "dropping a task cancels it"]
pub struct Task<T> {
    result: async_task::Task<T>,
    /// The bits of an f32. The work holds it weakly, and so can tell when the handle is gone.
    share_done: Arc<AtomicU32>,
    counts: Arc<Mutex<Counts>>,
}

/// The work's end of a [`Task`].
pub struct Progress(Weak<AtomicU32>);

impl Progress {
    pub fn is_cancelled(&self) -> bool {
        self.0.strong_count() == 0
    }

    /// Breaks if the task has been cancelled.
    pub fn report(&self, share_done: f64) -> ControlFlow<()> {
        let Some(shared) = self.0.upgrade() else { return ControlFlow::Break(()) };
        shared.store((share_done as f32).to_bits(), Ordering::Relaxed);
        ControlFlow::Continue(())
    }
}

impl<T: Send + 'static> Task<T> {
    pub(super) fn start<F: Future<Output = T> + Send + 'static>(
        counts: &Arc<Mutex<Counts>>,
        work: impl FnOnce(Progress) -> F,
        schedule: impl Fn(Runnable) + Send + Sync + 'static,
    ) -> Self {
        let share_done = Arc::default();
        let work = work(Progress(Arc::downgrade(&share_done)));
        lock(counts).pending += 1;
        let running = Running::new(counts);
        let counted = async move {
            let _running = running;
            work.await
        };
        let (slice, result) =
            async_task::Builder::new().propagate_panic(true).spawn(|()| counted, schedule);
        slice.schedule();
        Self { result, share_done, counts: Arc::clone(counts) }
    }
}

impl<T> Task<T> {
    pub fn share_done(&self) -> f32 {
        f32::from_bits(self.share_done.load(Ordering::Relaxed))
    }

    /// Empties the slot if its task has finished. It never waits.
    pub fn take(slot: &mut Option<Self>) -> Option<T> {
        let task = Pin::new(slot.as_mut()?);
        let Poll::Ready(result) = task.poll(&mut Context::from_waker(Waker::noop())) else {
            return None;
        };
        *slot = None;
        Some(result)
    }
}

impl<T> Future for Task<T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        Pin::new(&mut self.result).poll(context)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        lock(&self.counts).pending -= 1;
    }
}

/// Counts a task as running until its future is dropped, however that comes about.
struct Running(Arc<Mutex<Counts>>);

impl Running {
    fn new(counts: &Arc<Mutex<Counts>>) -> Self {
        lock(counts).running += 1;
        Self(Arc::clone(counts))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let mut counts = lock(&self.0);
        counts.running -= 1;
        let waiting = std::mem::take(&mut counts.waiting);
        drop(counts);
        waiting.into_iter().for_each(Waker::wake);
    }
}
