version: v2
lint:
  use:
    - BASIC
    - ENUM_VALUE_PREFIX
    - ENUM_ZERO_VALUE_SUFFIX
  except:
    # coop.proto sits at the top, where mod authors look for it.
    - PACKAGE_DIRECTORY_MATCH
breaking:
  use:
    - FILE
