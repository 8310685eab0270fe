<project>
  <on-failure>
    <log message="told of ${run.package}"/>
  </on-failure>
</project>
