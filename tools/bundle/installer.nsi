; The Windows installer, for one user and without an administrator. windows.py gives it its values.

; Wine without its 32-bit half needs a 64-bit installer. NSIS for Windows builds only 32-bit ones.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif

!include LogicLib.nsh
!include MUI2.nsh

!define NAME "Rhun Desktop"
!define PROGRAM "$INSTDIR\rhun-desktop.exe"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\RhunDesktop"
!define OPEN_WITH "Software\Classes\Applications\rhun-desktop.exe"

Name "${NAME}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTED}" InstallLocation
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "${NAME} ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "See Notices.txt"

!define MUI_ICON "${ART}.ico"
!define MUI_UNICON "${ART}.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${ART}.bmp"
!define MUI_WELCOMEPAGE_TITLE "${NAME} ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME}, an unofficial companion for the Rhun tabletop RPG, \
  and adds it to your Start menu.$\r$\n$\r$\nIf you have it already, it is replaced. Your heroes stay as they are."
!define MUI_FINISHPAGE_TITLE "Ready to play"
!define MUI_FINISHPAGE_TEXT "${NAME} is in your Start menu."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "Open it now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your heroes, their history and your settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a running program, which is how we know, before anything is removed.
!macro WaitUntilClosed FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Please close ${NAME} first." /SD IDCANCEL IDCANCEL`
      Abort "${NAME} is still open. Nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

; By name, since a hero may have been saved beside the program.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "$INSTDIR\rhun.exe"
  ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    RMDir /r "$INSTDIR\_internal"
    Delete "${PROGRAM}"
    Delete "$INSTDIR\rhun.exe"
    Delete "$INSTDIR\Notices.txt"
  ${EndIf}
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  File /r "${FILES}"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${LISTED}" DisplayName "${NAME}"
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${LISTED}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTED}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1

  ; This offers the program under Open with. Whatever opens .json files still does.
  WriteRegStr HKCU "${OPEN_WITH}" FriendlyAppName "${NAME}"
  WriteRegStr HKCU "${OPEN_WITH}\SupportedTypes" ".json" ""
  WriteRegStr HKCU "${OPEN_WITH}\shell\open\command" "" '"${PROGRAM}" "%1"'
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  DeleteRegKey HKCU "${LISTED}"
  DeleteRegKey HKCU "${OPEN_WITH}"
SectionEnd
