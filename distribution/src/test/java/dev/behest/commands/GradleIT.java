package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("clusters")
class GradleIT extends InShell {
  @Test
  void theManualsLinesBuildAProgramThatUsesTheLibrary() throws Exception {
    shell.assumeInstalled("gradle");
    shell.putOnPath();
    shell.output("new", "project");
    shell.write("project/settings.gradle.kts", "");
    shell.write(
        "project/build.gradle.kts",
        Manual.page("docs/projects.md").blocks("kotlin").getFirst()
            + """
            tasks.register<JavaExec>("use") {
              classpath = sourceSets.main.get().runtimeClasspath
              mainClass = "example.Use"
            }
            """);
    shell.write(
        "project/src/main/java/example/Use.java",
        """
        package example;

        class Use {
          public static void main(String[] args) {
            try (var behest = dev.behest.Behest.open()) {
              System.out.println(PrimesOrders.countBelow(behest, 1000).join());
            }
          }
        }
        """);
    // All that it needs is in Maven's local repository.
    assertThat(
            shell.outputOfOther(
                "gradle",
                "--quiet",
                "--offline",
                "--no-daemon",
                "--gradle-user-home=" + directory + "/gradle",
                "--project-dir=project",
                "use"))
        .isEqualTo("168\n");
  }
}
