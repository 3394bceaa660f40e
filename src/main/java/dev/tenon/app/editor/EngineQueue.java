package dev.tenon.app.editor;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives the one engine to one request at a time, and stops queries that nobody is waiting for any
 * more. A page asks again for whatever it still wants.
 */
final class EngineQueue {
  /** A job may be between two of its queries when it is told to stop, so it is told again. */
  private static final long RETRY_MILLIS = 5;

  private final Runnable cancelQuery;
  private final Deque<Job> jobs = new ArrayDeque<>();

  private static final class Job {
    /** Null for work that is never stopped. */
    final @Nullable String lane;

    final Predicate<String> stopsLane;

    boolean stale;

    Job(@Nullable String lane, Predicate<String> stopsLane) {
      this.lane = lane;
      this.stopsLane = stopsLane;
    }
  }

  EngineQueue(Runnable cancelQuery) {
    this.cancelQuery = cancelQuery;
  }

  /** Work that the form is waiting for. Every query gives way to it. */
  <T> T first(Supplier<T> work) {
    return run(new Job(null, lane -> true), work);
  }

  /** A query that may take long. It replaces any earlier one in its lane. */
  <T> T query(String lane, Supplier<T> work) {
    return run(new Job(lane, lane::equals), work);
  }

  /** As {@link #query}, and a query in the slower lane gives way to it too. */
  <T> T queryBefore(String slower, String lane, Supplier<T> work) {
    return run(new Job(lane, other -> other.equals(lane) || other.equals(slower)), work);
  }

  private <T> T run(Job job, Supplier<T> work) {
    try {
      awaitTurn(job);
      return work.get();
    } catch (RuntimeException e) {
      // A query that is stopped part way can fail in many ways.
      refuseIfStale(job);
      throw e;
    } finally {
      leave(job);
    }
  }

  private synchronized void awaitTurn(Job job) {
    for (Job earlier : jobs) {
      earlier.stale |= earlier.lane != null && job.stopsLane.test(earlier.lane);
    }
    jobs.add(job);
    try {
      while (!job.stale && jobs.element() != job) {
        if (jobs.element().stale) {
          cancelQuery.run();
        }
        wait(RETRY_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      job.stale = true;
    }
    refuseIfStale(job);
  }

  private synchronized void refuseIfStale(Job job) {
    if (job.stale) {
      throw new TenonException(ErrorCode.CANCELLED, "a later request took this one's place");
    }
  }

  private synchronized void leave(Job job) {
    jobs.remove(job);
    notifyAll();
  }
}
