package dev.tenon.app.editor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.engine.DuckDbOptions;
import dev.tenon.engine.Rows;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class EngineQueueTest {
  private static final String ENDLESS = "SELECT sum(hash(range)) FROM range(1000000000000000)";

  private final DuckDbEngine engine = DuckDbEngine.open(DuckDbOptions.DEFAULT);
  private final EngineQueue queue = new EngineQueue(engine::cancel);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final CountDownLatch started = new CountDownLatch(1);

  @AfterEach
  void close() {
    threads.shutdownNow();
    engine.close();
  }

  private Future<Rows> startEndlessQuery(String lane) throws InterruptedException {
    Future<Rows> stale =
        threads.submit(
            () ->
                queue.query(
                    lane,
                    () -> {
                      started.countDown();
                      return engine.query(ENDLESS);
                    }));
    started.await();
    return stale;
  }

  @Test
  void aChangeToTheFormStopsARunningQuery() throws InterruptedException {
    Future<Rows> stale = startEndlessQuery("counts");
    assertThat(queue.first(() -> engine.count("SELECT 1"))).isOne();
    assertThatThrownBy(stale::get).hasMessageContaining("cancelled");
  }

  @Test
  void aLaterQueryReplacesOneInItsLane() throws InterruptedException {
    Future<Rows> stale = startEndlessQuery("counts");
    assertThat(queue.query("counts", () -> engine.count("SELECT 1"))).isOne();
    assertThatThrownBy(stale::get).hasMessageContaining("cancelled");
  }

  @Test
  void aPreviewDoesNotWaitForALongCount() throws InterruptedException {
    Future<Rows> counting = startEndlessQuery("counts");
    assertThat(queue.queryBefore("counts", "rows", () -> engine.count("SELECT 1"))).isOne();
    assertThatThrownBy(counting::get).hasMessageContaining("cancelled");
  }

  @Test
  void aQueryInAnotherLaneWaitsItsTurn() throws Exception {
    Future<Rows> running = startEndlessQuery("counts");
    Future<Long> waiting =
        threads.submit(() -> queue.query("rows", () -> engine.count("SELECT 1")));
    assertThatThrownBy(() -> running.get(200, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    queue.query("counts", () -> "replaced");
    assertThat(waiting.get()).isOne();
  }
}
