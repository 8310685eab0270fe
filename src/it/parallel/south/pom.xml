<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tributary.it</groupId>
    <artifactId>parallel</artifactId>
    <version>1</version>
  </parent>
  <artifactId>south</artifactId>
  <packaging>pom</packaging>

  <properties>
    <etl.packageDirectory>../etl</etl.packageDirectory>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.tributary</groupId>
        <artifactId>etl-maven-plugin</artifactId>
        <configuration>
          <parameters>
            <region>${project.artifactId}</region>
          </parameters>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
