<project xmlns="urn:tributary:package:1">
  <parameter name="out" default="target/etl" description="Where the examples write"/>
</project>
