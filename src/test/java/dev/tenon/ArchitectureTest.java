package dev.tenon;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasName;
import com.tngtech.archunit.core.domain.properties.HasOwner;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tenon.diagnostic.Span;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String COMPILER = "dev.tenon.compiler..";

  /** Each stage of the compiler uses only those before it. The last is the package around them. */
  private static final List<String> STAGES =
      List.of(
          "source",
          "dialect",
          "plan",
          "syntax",
          "schema",
          "function",
          "bind",
          "lookup",
          "specbind",
          "ports",
          "lower",
          "files",
          "emit",
          "jinja",
          "modes",
          "calcite",
          "");

  /** Each Maven profile builds into a folder of its own. */
  private static final String TEST_CLASSES =
      ArchitectureTest.class.getProtectionDomain().getCodeSource().getLocation().getPath();

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains(TEST_CLASSES))
          .importPackages("dev.tenon");

  private static final Set<String> EXPORTED = exportedPackages();

  private static Set<String> exportedPackages() {
    try {
      return Pattern.compile("exports ([\\w.]+);")
          .matcher(Files.readString(Path.of("src/main/java/module-info.java")))
          .results()
          .map(found -> found.group(1))
          .collect(Collectors.toSet());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isInternal(JavaClass type) {
    String home = type.getBaseComponentType().getPackageName();
    return home.startsWith("dev.tenon") && !EXPORTED.contains(home);
  }

  private static int stage(JavaClass type) {
    String home = type.getBaseComponentType().getPackageName();
    return home.startsWith("dev.tenon.compiler")
        ? STAGES.indexOf(home.replaceFirst("^dev.tenon.compiler\\.?", "").replaceFirst("\\..*", ""))
        : -1;
  }

  @Test
  void theModuleExportsAllButTheCompilerTheRuntimeAndTheApplications() {
    assertThat(PRODUCT)
        .allMatch(
            type ->
                isInternal(type)
                    == type.getPackageName().matches("dev.tenon.(compiler|runtime|app)(\\..*)?"));
  }

  @Test
  void eachStageUsesOnlyThoseBeforeIt() {
    Set<String> backwards = new TreeSet<>();
    for (JavaClass type : PRODUCT) {
      if (type.getPackageName().startsWith("dev.tenon.compiler")) {
        assertThat(stage(type)).as(type.getName()).isNotNegative();
        type.getDirectDependenciesFromSelf().stream()
            .map(dependency -> dependency.getTargetClass())
            .filter(used -> stage(used) > stage(type))
            .forEach(used -> backwards.add(type.getName() + " uses " + used.getName()));
      }
    }
    assertThat(backwards).isEmpty();
  }

  @Test
  void theApplicationsUseOnlyTheApiAndNothingUsesThem() {
    noClasses()
        .that()
        .resideInAPackage("dev.tenon.app..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(COMPILER, "dev.tenon.runtime..")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.tenon.app..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.tenon.app..")
        .check(PRODUCT);
  }

  @Test
  void theApiShowsNoInternalType() {
    Set<String> shown = new TreeSet<>();
    for (JavaClass type : PRODUCT) {
      if (!isInternal(type) && isVisible(type)) {
        type.getMembers().stream()
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .filter(
                member ->
                    member.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isInternal))
            .forEach(member -> shown.add(member.getFullName()));
      }
    }
    assertThat(shown).isEmpty();
  }

  @Test
  void everyExportedTypeHasJavadoc() throws IOException {
    Set<String> bare = new TreeSet<>();
    for (JavaClass type : PRODUCT) {
      if (!isInternal(type) && isVisible(type)) {
        String file = type.getName().replaceFirst("\\$.*", "").replace('.', '/') + ".java";
        String comment = "\\*/\\s*(@.*\\s+)*[a-z -]*(class|record|enum|interface) %s\\b";
        if (!Pattern.compile(comment.formatted(type.getSimpleName()))
            .matcher(Files.readString(Path.of("src/main/java", file)))
            .find()) {
          bare.add(type.getName());
        }
      }
    }
    assertThat(bare).isEmpty();
  }

  private static boolean isVisible(JavaClass type) {
    return type.getModifiers().contains(JavaModifier.PUBLIC)
        && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
  }

  @Test
  void theCompilerDoesNoInputOrOutputAndNeedsNoOptionalLibrary() {
    noClasses()
        .that()
        .resideInAPackage(COMPILER)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.tenon.runtime..",
            "dev.tenon.engine..",
            "dev.tenon.run..",
            "java.net..",
            "java.nio.channels..",
            "org.duckdb..",
            "org.h2..",
            "org.apache.spark..",
            "org.apache.poi..",
            "org.apache.commons.csv..",
            "org.apache.commons.io..",
            "io.javalin..",
            "picocli..",
            "org.junit..",
            "org.jooq..")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideInAPackage(COMPILER)
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java.nio.file.Files|java.io.(File|RandomAccessFile|PrintStream).*|java.sql.(Connection|DriverManager)|java.lang.Process.*")
        .check(PRODUCT);
  }

  /** A place is for messages. Only the readers of text may work with its offsets and characters. */
  @Test
  void noDecisionRestsOnAPlaceInTheText() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.tenon.diagnostic",
            "dev.tenon.spec",
            "dev.tenon.compiler.source",
            "dev.tenon.compiler.syntax",
            "dev.tenon.app..")
        // It labels an unnamed calculation with the user's own words.
        .and()
        .doNotHaveSimpleName("FileColumns")
        .should()
        .callMethodWhere(
            JavaCall.Predicates.target(
                    HasOwner.Predicates.With.<JavaClass>owner(
                        JavaClass.Predicates.equivalentTo(Span.class)))
                .and(
                    JavaCall.Predicates.target(
                        HasName.Predicates.nameMatching("start|end|source|text|isKnown"))))
        .check(PRODUCT);
  }

  @Test
  void noClassNameIsUsedTwice() {
    assertThat(
            PRODUCT.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.endsWith("-info")))
        .doesNotHaveDuplicates();
  }
}
