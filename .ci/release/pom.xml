<!-- A project that knows Tributary only from a repository. check-release runs a copy of it outside the checkout. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>loads</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <pluginRepositories>
    <pluginRepository>
      <id>team</id>
      <url>${team.url}</url>
    </pluginRepository>
  </pluginRepositories>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.tributary</groupId>
        <artifactId>etl-maven-plugin</artifactId>
        <version>0.1.0-SNAPSHOT</version>
      </plugin>
    </plugins>
  </build>
</project>
