<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.behest</groupId>
  <artifactId>behest-installer</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <description>Running Maven on this file puts this installation's artifacts into the local repository.</description>

  <build>
    <defaultGoal>validate</defaultGoal>
    <plugins>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>parent</id>
            <phase>validate</phase>
            <goals><goal>install-file</goal></goals>
            <configuration>
              <file>behest-parent.pom</file>
              <pomFile>behest-parent.pom</pomFile>
            </configuration>
          </execution>
          <execution>
            <id>api</id>
            <phase>validate</phase>
            <goals><goal>install-file</goal></goals>
            <configuration><file>../lib/behest-api.jar</file></configuration>
          </execution>
          <execution>
            <id>processor</id>
            <phase>validate</phase>
            <goals><goal>install-file</goal></goals>
            <configuration><file>../lib/behest-codegen.jar</file></configuration>
          </execution>
          <execution>
            <id>library</id>
            <phase>validate</phase>
            <goals><goal>install-file</goal></goals>
            <configuration><file>behest.jar</file></configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
