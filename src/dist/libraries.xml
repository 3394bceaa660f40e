<?xml version="1.0" encoding="UTF-8"?>
<!-- What running, verifying and editing need, but for DuckDB's native library. -->
<component xmlns="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0">
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>info.picocli:picocli</exclude>
        <exclude>org.snakeyaml:snakeyaml-engine</exclude>
        <exclude>org.apache.commons:commons-lang3</exclude>
        <exclude>org.apache.commons:commons-text</exclude>
        <exclude>org.jspecify:jspecify</exclude>
        <exclude>org.duckdb:duckdb_jdbc</exclude>
      </excludes>
    </dependencySet>
    <!-- From inside its jar, DuckDB would unpack 60 MB at every start. -->
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>org.duckdb:duckdb_jdbc:jar:nolib:*</include>
      </includes>
    </dependencySet>
  </dependencySets>
</component>
