<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>checkout</id>
  <formats>
    <format>dir</format>
  </formats>
  <baseDirectory>tenon-${project.version}</baseDirectory>
  <componentDescriptors>
    <componentDescriptor>src/dist/core.xml</componentDescriptor>
    <componentDescriptor>src/dist/libraries.xml</componentDescriptor>
  </componentDescriptors>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>org.duckdb:duckdb_jdbc</include>
      </includes>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>libduckdb_java.*</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
