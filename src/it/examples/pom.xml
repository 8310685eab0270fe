<!-- setup.groovy replaces this with examples/pom.xml, and copies the rest of that folder. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.tributary.it</groupId>
  <artifactId>examples</artifactId>
  <version>1</version>
</project>
