package dev.tenon.compiler;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Runs the compiler's recursive passes, whatever is left of the caller's stack. */
public final class DeepStack {
  /** Address space, of which only the part that is reached takes memory. */
  private static final long BYTES = 512L << 20;

  private DeepStack() {}

  /** Does the work, and does it again on a large stack if it overflows this one. */
  public static <T> T call(Supplier<T> work) {
    try {
      return work.get();
    } catch (StackOverflowError overflow) {
      if (Thread.currentThread() instanceof Deep) {
        throw new TenonException(
            ErrorCode.LIMIT_EXCEEDED,
            "the join is nested too deeply; split it into steps",
            overflow);
      }
    }
    FutureTask<T> task = new FutureTask<>(() -> call(work));
    new Deep(task).start();
    try {
      return task.get();
    } catch (InterruptedException e) {
      task.cancel(true);
      Thread.currentThread().interrupt();
      throw new TenonException(ErrorCode.CANCELLED, "the compile was interrupted", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    }
  }

  private static final class Deep extends Thread {
    Deep(Runnable task) {
      super(null, task, "tenon-deep-stack", BYTES);
      setDaemon(true);
    }
  }
}
