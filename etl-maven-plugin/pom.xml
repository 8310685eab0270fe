<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tributary</groupId>
    <artifactId>etl-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>etl-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>Tributary Maven plugin</name>
  <description>Validates and runs the data flow packages in src/etl.</description>

  <prerequisites>
    <maven>${oldest.maven.version}</maven>
  </prerequisites>

  <dependencies>
    <dependency>
      <groupId>dev.tributary</groupId>
      <artifactId>etl-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tributary</groupId>
      <artifactId>etl-ssis</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-plugin-api</artifactId>
      <version>${oldest.maven.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${oldest.maven.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin.tools.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <configuration>
          <goalPrefix>etl</goalPrefix>
          <helpPackageName>dev.tributary.maven</helpPackageName>
        </configuration>
        <executions>
          <execution>
            <id>help</id>
            <goals>
              <goal>helpmojo</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-invoker-plugin</artifactId>
        <dependencies>
          <!-- The mail server that src/it/examples starts. -->
          <dependency>
            <groupId>com.icegreen</groupId>
            <artifactId>greenmail</artifactId>
            <version>2.1.13</version>
            <exclusions>
              <exclusion>
                <groupId>org.eclipse.angus</groupId>
                <artifactId>jakarta.mail</artifactId>
              </exclusion>
            </exclusions>
          </dependency>
          <dependency>
            <groupId>org.eclipse.angus</groupId>
            <artifactId>angus-mail</artifactId>
            <version>2.0.5</version>
          </dependency>
        </dependencies>
        <configuration>
          <projectsDirectory>${project.basedir}/../src/it</projectsDirectory>
          <cloneProjectsTo>${project.build.directory}/it</cloneProjectsTo>
          <localRepositoryPath>${project.build.directory}/it-repository</localRepositoryPath>
          <settingsFile>${project.basedir}/../src/it/settings.xml</settingsFile>
          <preBuildHookScript>setup</preBuildHookScript>
          <scriptVariables>
            <examples>${project.basedir}/../examples</examples>
          </scriptVariables>
          <postBuildHookScript>verify</postBuildHookScript>
          <failIfNoProjects>true</failIfNoProjects>
          <streamLogsOnFailures>true</streamLogsOnFailures>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>install</goal>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
