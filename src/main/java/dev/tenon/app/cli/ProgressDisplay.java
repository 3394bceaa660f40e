package dev.tenon.app.cli;

import java.io.Console;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressState;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Shows the current step on standard error, once a run on a terminal has taken a while. */
final class ProgressDisplay implements Consumer<String>, AutoCloseable {
  private static final long QUIET_MILLIS = 1000;
  private static final int REDRAW_MILLIS = 200;
  private static final int WHOLE = 100;
  private static final int BAR_WIDTH = 25;

  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private volatile String step = "Starting";
  private @Nullable ProgressBar bar;

  @Override
  public void accept(String next) {
    step = Terminal.cell(next);
  }

  /** Starts to follow a fraction, which is negative while it is not known. */
  void follow(DoubleSupplier done) {
    if (isTerminal() && !"dumb".equals(System.getenv("TERM"))) {
      var unused =
          timer.scheduleWithFixedDelay(
              () -> draw(done.getAsDouble()), QUIET_MILLIS, REDRAW_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  // Java 22 to 24 give a console even with no terminal, and only those have isTerminal.
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isTerminal() {
    Console console = System.console();
    try {
      return console != null && (boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException e) {
      return true;
    }
  }

  private synchronized void draw(double done) {
    if (timer.isShutdown()) {
      return;
    }
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setInitialMax(WHOLE)
              .setRenderer(this::render)
              .setUpdateIntervalMillis(REDRAW_MILLIS)
              .continuousUpdate()
              .clearDisplayOnFinish()
              .build();
    }
    bar.stepTo((long) (Math.max(0, done) * WHOLE));
  }

  private String render(ProgressState state, int room) {
    String filled = "=".repeat((int) (state.getCurrent() * BAR_WIDTH / WHOLE));
    long seconds = QUIET_MILLIS / 1000 + state.getTotalElapsed().toSeconds();
    String line =
        String.format(
            Locale.ROOT,
            "%d:%02d [%s] %s",
            seconds / 60,
            seconds % 60,
            StringUtils.rightPad(filled, BAR_WIDTH),
            step);
    return StringUtils.rightPad(StringUtils.left(line, room), room);
  }

  @Override
  public synchronized void close() {
    timer.shutdownNow();
    if (bar != null) {
      bar.close();
    }
  }
}
