package dev.behest.commands;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Objects.requireNonNullElse;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the table of modules in the architecture, on the classes as they are built. */
class BoundariesIT {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPaths(
              Stream.of(
                      "api",
                      "codegen",
                      "protocol",
                      "store-s3",
                      "runtime-server",
                      "runtime-client",
                      "admin-tool",
                      "cluster-spark",
                      "samples")
                  .map(module -> Manual.ROOT.resolve(module + "/target/classes"))
                  .toList());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dev.behest dev.behest.hook |
          dev.behest.codegen..  | dev.behest dev.behest.hook com.palantir.javapoet org.objectweb.asm..
          dev.behest.protocol.. | com.esotericsoftware.kryo..
          dev.behest.s3         | dev.behest.protocol.. software.amazon.awssdk..
          dev.behest.server..   | dev.behest.protocol.. org.h2.. com.esotericsoftware.kryo.io com.github.benmanes..
          dev.behest.client..   | dev.behest dev.behest.hook dev.behest.codegen.. dev.behest.protocol.. \
                                  com.esotericsoftware.kryo.. org.objectweb.asm.. org.jocl com.github.benmanes..
          dev.behest.spark      | org.apache.spark..
          dev.behest.samples..  | dev.behest dev.behest.hook de.siegmar.fastcsv.. com.google.gson..
          """)
  void aModuleSeesOnlyWhatItMay(String own, String others) {
    String allowed =
        own + " java.. javax.. com.sun.. org.jspecify.. " + requireNonNullElse(others, "");
    classes()
        .that()
        .resideInAnyPackage(own.split(" +"))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(allowed.strip().split(" +"))
        .check(CLASSES);
  }

  @ParameterizedTest
  @CsvSource({
    "org.jocl, dev.behest.client.devices",
    "org.h2.., dev.behest.server.store",
    "picocli, dev.behest.admin..",
    "org.apache.spark.., dev.behest.spark"
  })
  void aLibraryHasOnePlace(String library, String place) {
    noClasses()
        .that()
        .resideOutsideOfPackage(place)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(CLASSES);
  }

  @Test
  void theOrderBookHasNoThreadsFilesOrDatabase() {
    noClasses()
        .that()
        .resideInAPackage("dev.behest.server.book")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.(sql|rmi|net|nio\\.file)\\..*|java\\.lang\\.(Thread|System)|dev\\.behest\\.server\\.store\\..*")
        .check(CLASSES);
  }
}
