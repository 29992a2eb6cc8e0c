//! The one way to work off the frame: with a priority, cancelled on drop, and counted while pending.
//!
//! A task is a future, and each poll of it is one slice of work. That suits both kinds of host. On
//! the desktop, worker threads run the slices. A browser page has no shared memory, so it must run
//! them itself between frames. Either way the host only supplies an [`Executor`].

mod queue;
mod task;

use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

pub use async_task::Runnable;
pub use queue::{Priority, Queue};
pub use task::{Progress, Task};

/// What a host supplies to get tasks run.
pub trait Executor: Send + Sync {
    /// A slice has joined the queue, so [`Queue::run_next`] should be called once more.
    fn wake(&self, queue: &Arc<Queue>);

    /// Runs a slice that may take minutes, or wait for a file, where it holds up no other.
    fn run_blocking(&self, slice: Runnable);
}

/// Starts tasks, and counts those that it started.
#[derive(Clone)]
pub struct Tasks {
    executor: Arc<dyn Executor>,
    queue: Arc<Queue>,
    counts: Arc<Mutex<Counts>>,
}

#[derive(Default)]
struct Counts {
    /// Tasks whose handles are still held.
    pending: usize,
    /// Tasks that have not yet finished or stopped.
    running: usize,
    waiting: Vec<Waker>,
}

impl Tasks {
    pub fn new(executor: Arc<dyn Executor>) -> Self {
        Self { executor, queue: Arc::default(), counts: Arc::default() }
    }

    /// Shares the queue, but keeps a count of its own.
    pub fn group(&self) -> Self {
        Self { counts: Arc::default(), ..self.clone() }
    }

    /// For work that is short, or that calls [`yield_now`] between its parts.
    pub fn spawn<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl Future<Output = T> + Send + 'static,
    ) -> Task<T> {
        self.spawn_with_progress(priority, |_| work)
    }

    /// `start` is called at once.
    pub fn spawn_with_progress<T: Send + 'static, F: Future<Output = T> + Send + 'static>(
        &self,
        priority: Priority,
        start: impl FnOnce(Progress) -> F,
    ) -> Task<T> {
        let (executor, queue) = (Arc::clone(&self.executor), Arc::clone(&self.queue));
        let schedule = move |slice| {
            queue.push(priority, slice);
            executor.wake(&queue);
        };
        Task::start(&self.counts, start, schedule)
    }

    /// For one long call that cannot be sliced, so only for a host with threads. The work learns from
    /// its [`Progress`] that it is cancelled.
    pub fn spawn_blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(Progress) -> T + Send + 'static,
    ) -> Task<T> {
        let executor = Arc::clone(&self.executor);
        let schedule = move |slice| executor.run_blocking(slice);
        Task::start(&self.counts, |progress| async move { work(progress) }, schedule)
    }

    /// How many results are still to be taken, whether or not they are ready.
    pub fn pending(&self) -> usize {
        lock(&self.counts).pending
    }

    /// Until every task has finished or, if it was cancelled, has stopped.
    pub async fn idle(&self) {
        poll_fn(|context| {
            let mut counts = lock(&self.counts);
            if counts.running == 0 {
                return Poll::Ready(());
            }
            counts.waiting.push(context.waker().clone());
            Poll::Pending
        })
        .await;
    }
}

/// Ends the slice. More urgent tasks then go first, and a cancelled task stops here.
pub async fn yield_now() {
    let mut has_yielded = false;
    poll_fn(|context| {
        if std::mem::replace(&mut has_yielded, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

/// No update to the counts or the queue can be left half done, so poisoning means nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
