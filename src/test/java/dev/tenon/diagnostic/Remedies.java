package dev.tenon.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import org.assertj.core.api.ThrowingConsumer;

/** Assertions on the settings that an error offers. */
public final class Remedies {
  private Remedies() {}

  public static ThrowingConsumer<Throwable> offers(Remedy remedy) {
    return error ->
        assertThat(((TenonException) error).diagnostics().get(0).remedies()).contains(remedy);
  }
}
