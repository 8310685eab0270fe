<?xml version="1.0" encoding="UTF-8"?>
<!-- The project in which "mvn etl:run" is timed. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.tributary</groupId>
  <artifactId>etl-bench-job</artifactId>
  <version>${project.version}</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.tributary</groupId>
        <artifactId>etl-maven-plugin</artifactId>
        <version>${project.version}</version>
        <configuration>
          <packageDirectory>${bench.packageDirectory}</packageDirectory>
        </configuration>
        <dependencies>
          <dependency>
            <groupId>org.postgresql</groupId>
            <artifactId>postgresql</artifactId>
            <version>42.7.15</version>
          </dependency>
        </dependencies>
      </plugin>
    </plugins>
  </build>
</project>
