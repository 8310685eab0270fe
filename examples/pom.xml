<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent, so that this folder can be copied elsewhere as the start of a project. -->
  <groupId>dev.tributary</groupId>
  <artifactId>etl-examples</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Tributary examples</name>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.tributary</groupId>
        <artifactId>etl-maven-plugin</artifactId>
        <version>0.1.0-SNAPSHOT</version>
        <executions>
          <execution>
            <goals>
              <goal>validate</goal>
              <goal>test</goal>
              <goal>run</goal>
            </goals>
          </execution>
          <!-- Only so that the demo ends with some joined rows. -->
          <execution>
            <id>show-a-join</id>
            <phase>verify</phase>
            <goals>
              <goal>preview</goal>
            </goals>
            <configuration>
              <packages>orders-with-customers</packages>
              <component>matched</component>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
    </plugins>
  </build>
</project>
