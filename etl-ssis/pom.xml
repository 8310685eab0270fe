<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tributary</groupId>
    <artifactId>etl-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>etl-ssis</artifactId>
  <name>Tributary SSIS importer</name>

  <dependencies>
    <dependency>
      <groupId>dev.tributary</groupId>
      <artifactId>etl-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tributary</groupId>
      <artifactId>etl-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tributary</groupId>
      <artifactId>etl-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-xml</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-lang3</artifactId>
    </dependency>

    <dependency>
      <groupId>dev.tributary</groupId>
      <artifactId>etl-excel</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tributary</groupId>
      <artifactId>etl-mail</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.sqlserver</groupId>
      <artifactId>mssql-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
