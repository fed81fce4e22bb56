<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.behest</groupId>
    <artifactId>behest-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>behest-runtime-client</artifactId>
  <description>Loads jobs, runs their orders on slots and devices, and caches values.</description>

  <dependencies>
    <dependency>
      <groupId>dev.behest</groupId>
      <artifactId>behest-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.behest</groupId>
      <artifactId>behest-codegen</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.behest</groupId>
      <artifactId>behest-protocol</artifactId>
    </dependency>
    <dependency>
      <groupId>com.esotericsoftware</groupId>
      <artifactId>kryo</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jocl</groupId>
      <artifactId>jocl</artifactId>
    </dependency>
  </dependencies>
</project>
