<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.tributary.it</groupId>
  <artifactId>memory</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <groupId>dev.tributary</groupId>
        <artifactId>etl-maven-plugin</artifactId>
        <version>@project.version@</version>
        <configuration>
          <parameters>
            <to>configured</to>
          </parameters>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
