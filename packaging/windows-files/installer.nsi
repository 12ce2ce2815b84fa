; Installs for the current user. Marks and settings live elsewhere, and nothing here touches them.
; windows.py defines VERSION, STAGE, WORK, OUTPUT, KILOBYTES, COMPRESSOR and PYTHON_SERIES.

Target amd64-unicode
SetCompressor /SOLID ${COMPRESSOR}
!if ${COMPRESSOR} == lzma
  SetCompressorDictSize 32
!endif
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "Scratch Judge"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define CLASSES "Software\Classes"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\ScratchJudge"
!define EXIT_FAILED 2
!define EXIT_RUNNING 3

Name "${NAME}"
OutFile "${OUTPUT}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_ICON "${WORK}/icon.ico"
!define MUI_UNICON "${WORK}/icon.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}/side.bmp"
!define MUI_PAGE_HEADER_TEXT "$(Title)"
!define MUI_PAGE_HEADER_SUBTEXT "$(Subtitle)"
!define MUI_DIRECTORYPAGE_TEXT_TOP "$(ForYouAlone)$\r$\n$\r$\n$(Replaces)"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$(Ready)"
!define MUI_FINISHPAGE_TEXT "$(WhereItIs)"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "$(OpenNow)"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(WillBeRemoved)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!include /CHARSET=UTF8 words.nsh

; Windows lets nobody write to a library that is loaded. The program is never killed: it may hold unsaved work.
!macro WaitUntilClosed FOLDER
  ${DoWhile} ${FileExists} "${FOLDER}\runtime\python${PYTHON_SERIES}.dll"
    ClearErrors
    FileOpen $0 "${FOLDER}\runtime\python${PYTHON_SERIES}.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
      SetErrorLevel ${EXIT_RUNNING}
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro EditPath ACTION
  ExecWait '"$INSTDIR\runtime\pythonw.exe" -I -B "$INSTDIR\runtime\user_path.py" ${ACTION} "$INSTDIR\bin"'
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

!macro AddFileType TYPE TITLE
  WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" '"${PROGRAM}",0'
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

; Only under "Open with". A double click still belongs to Scratch.
!macro OfferFor SUFFIX
  WriteRegStr HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" ScratchJudge.Project ""
!macroend

!macro WithdrawFrom SUFFIX
  DeleteRegValue HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" ScratchJudge.Project
  DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}"
!macroend

!macro RefreshFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(OldWindows)" /SD IDOK
    SetErrorLevel ${EXIT_FAILED}
    Quit
  ${EndIf}
FunctionEnd

; Before the old version goes, so that a bad choice of folder costs nothing.
Function RefuseReadOnlyFolder
  ClearErrors
  CreateDirectory "$INSTDIR"
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    MessageBox MB_ICONSTOP "$(ReadOnly)" /SD IDOK
    SetErrorLevel ${EXIT_FAILED}
    Quit
  ${EndIf}
  Delete $0
FunctionEnd

; Its own uninstaller knows which files it had.
Function RemoveOldVersion
  ReadRegStr $1 HKCU "${UNINSTALL_KEY}" InstallLocation
  ${If} $1 != ""
  ${AndIf} ${FileExists} "$1\Uninstall.exe"
    !insertmacro WaitUntilClosed $1
    DetailPrint "$(RemovingOld)"
    ${If} $1 == $INSTDIR
      ExecWait '"$1\Uninstall.exe" /S /FILESONLY _?=$1' $2
    ${Else}
      ExecWait '"$1\Uninstall.exe" /S _?=$1' $2
    ${EndIf}
    ${If} $2 != 0
      MessageBox MB_ICONSTOP "$(OldStays)" /SD IDOK
      SetErrorLevel ${EXIT_FAILED}
      Quit
    ${EndIf}
    Delete "$1\Uninstall.exe"
    RMDir $1
  ${EndIf}
FunctionEnd

Section
  Call RefuseReadOnlyFolder
  !insertmacro WaitUntilClosed $INSTDIR
  Call RemoveOldVersion

  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  File /r "${STAGE}/*"

  ; The program starts in this folder, and a file dialog must not invite saving among its files.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}" "" "${PROGRAM}" 0 SW_SHOWNORMAL "" "$(Purpose)"

  !insertmacro AddFileType ScratchJudge.Class "$(ClassFile)"
  !insertmacro AddFileType ScratchJudge.Project "$(ProjectFile)"
  WriteRegStr HKCU "${CLASSES}\.scjclass" "" ScratchJudge.Class
  !insertmacro OfferFor .sb3
  !insertmacro OfferFor .sb2
  !insertmacro OfferFor .sb
  !insertmacro RefreshFileTypes
  !insertmacro EditPath add
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed $INSTDIR
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 /FILESONLY $1
  ${If} ${Errors}
    !insertmacro EditPath remove
    Delete "$SMPROGRAMS\${NAME}.lnk"
    !insertmacro WithdrawFrom .sb3
    !insertmacro WithdrawFrom .sb2
    !insertmacro WithdrawFrom .sb
    DeleteRegKey HKCU "${CLASSES}\.scjclass"
    DeleteRegKey HKCU "${CLASSES}\ScratchJudge.Class"
    DeleteRegKey HKCU "${CLASSES}\ScratchJudge.Project"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    !insertmacro RefreshFileTypes
  ${EndIf}
  !include "${WORK}/remove-files.nsh"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
