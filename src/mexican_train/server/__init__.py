"""The table server. Its public interface is the HTTP API; these modules are internal."""
