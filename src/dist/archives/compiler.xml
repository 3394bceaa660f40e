<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>compiler</id>
  <formats>
    <format>zip</format>
  </formats>
  <baseDirectory>tenon-${project.version}</baseDirectory>
  <componentDescriptors>
    <componentDescriptor>src/dist/core.xml</componentDescriptor>
  </componentDescriptors>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>com.fasterxml.jackson.core:*</include>
        <include>com.github.freva:ascii-table</include>
        <include>com.google.guava:*</include>
        <include>commons-io:commons-io</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
